import asyncio
import os
import zipfile
import zlib
from io import BytesIO

import pytest
from PIL import Image

from cli.demo_stack import load_samples
from rag.content import Unreadable
from rag.folders import find_files, load_file, load_folder
from rag.library import Library, LibraryUnavailable
from rag.reading.files import MAX_FILE_BYTES
from tests.rag.files import new_pdf, pdf_of

WIRE = "How much does a wire transfer cost?"


def wires(fee):
    return f"# Fees\n## Wires\nA wire transfer costs {fee}.\n## Checks\nChecks are free.".encode()


async def term_counts(stores, tenant):
    async with stores.database.tenant(tenant.id) as connection:
        return dict(await connection.fetch("SELECT term, passages FROM term_counts"))


async def test_loading_again_replaces_what_changed_and_skips_the_rest(library, stores, tenant):
    outcomes = [
        (await library.ingest(tenant.id, "fees.md", wires(fee))).outcome for fee in ("$25", "$25", "$30")
    ]
    assert outcomes == ["added", "unchanged", "replaced"]
    found = [passage.text for passage in await library.search(tenant.id, WIRE)]
    assert found == ["A wire transfer costs $30.", "Checks are free."]
    counts = await term_counts(stores, tenant)
    assert (counts[""], counts["fee"], counts["30"], counts.get("25")) == (2, 2, 1, None)


async def test_an_answer_found_ahead_serves_its_own_tenant_once(library, tenant, make_tenant):
    await library.ingest(tenant.id, "fees.md", wires("$25"))
    other = await make_tenant()
    await library.ingest(other.id, "fees.md", wires("$40"))
    await library.look_ahead(tenant.id, WIRE)
    assert "$40" in (await library.answer(other.id, WIRE)).text
    assert "$25" in (await library.answer(tenant.id, WIRE)).text
    await library.remove(tenant.id, "fees.md")
    assert await library.answer(tenant.id, WIRE) is None


async def test_a_file_that_breaks_halfway_leaves_the_old_one_whole(library, tenant):
    await library.ingest(tenant.id, "faq.jsonl", b'{"text": "A wire transfer costs $25."}')
    lines = [f'{{"text": "A wire costs ${fee}."}}' for fee in range(40)]
    with pytest.raises(Unreadable, match=r"faq\.jsonl: line 41"):
        await library.ingest(tenant.id, "faq.jsonl", "\n".join([*lines, "{"]).encode())
    assert [passage.text for passage in await library.search(tenant.id, WIRE)] == [
        "A wire transfer costs $25."
    ]


async def test_two_processes_loading_one_name_leave_one_version(library, stores, embedder, settings, tenant):
    other = await Library.open(stores.database, embedder, settings.cache_dir)
    await asyncio.gather(
        library.ingest(tenant.id, "fees.md", wires("$1")), other.ingest(tenant.id, "fees.md", wires("$2"))
    )
    assert len(await library.search(tenant.id, WIRE)) == 2


async def test_a_removed_document_leaves_nothing(library, stores, tenant):
    await library.ingest(tenant.id, "fees.md", wires("$25"))
    assert [(d.name, d.title, d.passages) for d in await library.documents(tenant.id)] == [
        ("fees.md", "Fees", 2)
    ]
    assert [await library.remove(tenant.id, "fees.md") for _ in range(2)] == [True, False]
    assert await library.answer(tenant.id, WIRE) is None
    assert await term_counts(stores, tenant) == {}


async def test_marking_a_document_staff_only_withdraws_it(library, tenant):
    await library.ingest(tenant.id, "fees.md", wires("$25"))
    loaded = await library.ingest(tenant.id, "fees.md", b"---\naudience: staff\n---\n" + wires("$25"))
    assert (loaded.document.passages, loaded.document.staff_only) == (0, 1)
    assert await library.search(tenant.id, WIRE) == []


async def test_tenants_see_only_their_own(library, larkspur, tenant):
    assert await library.search(tenant.id, WIRE) == []
    assert await library.documents(tenant.id) == []
    assert not await library.remove(tenant.id, "larkspur-fees.md")


def encrypted_pdf():
    pdf = new_pdf()
    pdf.set_encryption(owner_password="a", user_password="b")
    pdf.text(50, 100, "Fees")
    return bytes(pdf.output())


def scanned_pdf():
    pdf = new_pdf()
    pdf.image(Image.new("L", (50, 50)))
    return bytes(pdf.output())


def swelling_pdf():
    return (
        b"%PDF-1.4\n1 0 obj <</Filter/FlateDecode>>\nstream\n"
        + zlib.compress(bytes(101 << 20), 1)
        + b"endstream"
    )


def swelling_archive():
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", bytes(101 << 20))
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.pdf", encrypted_pdf, "encrypted"),
        ("a.PDF", scanned_pdf, "scanned"),
        ("a.pdf", lambda: pdf_of([(50, 100, "Fees")])[:200], "damaged"),
        ("a.pdf", swelling_pdf, "too large unpacked: the limit is 100 MB"),
        ("a.docx", swelling_archive, "too large unpacked"),
        ("a.xlsx", lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "encrypted"),
        ("a.txt", lambda: bytes(MAX_FILE_BYTES + 1), "too large: the limit is 20 MB"),
        ("a.md", lambda: b"", "empty"),
        ("a.html", lambda: b"<script>x()</script>", "no text"),
        ("a.pptx", lambda: b"x", "save it as one of .pdf"),
    ],
)
async def test_a_bad_file_is_named_with_its_cause(library, tenant, name, make, cause):
    with pytest.raises(Unreadable, match=f"{name}: .*{cause}"):
        await library.ingest(tenant.id, name, make())
    assert await library.documents(tenant.id) == []


async def test_a_pdf_is_answered_from_and_cited_by_its_file_name(library, tenant):
    page = [(50, 100, "Wire transfer"), (300, 100, "$25"), (50, 116, "Stop payment"), (300, 116, "$30")]
    await library.ingest(tenant.id, "2026/Fees.PDF", pdf_of(page))
    answer = await library.answer(tenant.id, WIRE)
    assert (answer.text, answer.citations[0].source) == ("Wire transfer is $25.", "Fees.PDF")


async def test_a_new_embedding_model_is_noticed_and_reindexing_mends_it(
    library, stores, embedder, settings, tenant
):
    await library.ingest(tenant.id, "fees.md", wires("$25"))
    renewed = await Library.open(stores.database, embedder, settings.cache_dir, embedder)
    for refused in (renewed.answer(tenant.id, WIRE), renewed.ingest(tenant.id, "b.md", b"More.")):
        with pytest.raises(LibraryUnavailable, match="banker documents reindex"):
            await refused
    await renewed.reindex(tenant.id)
    assert "$25" in (await renewed.answer(tenant.id, WIRE)).text


async def test_too_many_questions_at_once_are_refused(library, tenant):
    asked = await asyncio.gather(
        *(library.answer(tenant.id, "Fees?") for _ in range(40)), return_exceptions=True
    )
    assert sum(isinstance(result, LibraryUnavailable) for result in asked) == 6
    assert await library.answer(tenant.id, "Fees?") is None


@pytest.mark.parametrize("question", ["", "?", "\0\ud800", "' & | !( :*", "zebra " * 5000], ids=range(5))
async def test_odd_questions_get_no_answer(library, larkspur, question):
    assert await library.answer(larkspur, question) is None


async def test_a_file_is_one_document_however_it_is_reached(library, stores, tenant, tmp_path):
    for folder, fee in (("cards", "$1"), ("loans", "$2")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "fees.md").write_bytes(wires(fee))
    for paths in ([tmp_path], [tmp_path / "cards/fees.md"], [tmp_path / "cards", tmp_path / "loans"]):
        for file in find_files(paths):
            await load_file(stores.database, library, tenant.id, file)
    assert [document.name for document in await library.documents(tenant.id)] == [
        "cards/fees.md",
        "loans/fees.md",
    ]


def test_a_folder_keeps_its_mark_and_sheds_its_litter(tmp_path):
    (folder := tmp_path / "Internal").mkdir()
    for name in ("codes.md", ".DS_Store", "~$codes.docx", "logo.png"):
        (folder / name).touch()
    os.mkfifo(folder / "pipe.txt")
    codes, logo, pipe = find_files([folder])
    assert (codes.name, codes.is_passed_over, logo.is_passed_over) == ("Internal/codes.md", False, True)
    with pytest.raises(Unreadable, match="ordinary file"):
        pipe.read()


async def test_an_unchanged_folder_needs_no_models(stores, settings, larkspur, demo_documents, tmp_path):
    await load_folder(
        stores.database, settings.model_copy(update={"cache_dir": tmp_path}), larkspur, demo_documents
    )
    assert list(tmp_path.iterdir()) == []


async def test_whoever_loads_a_document_is_told_why_it_is_held_back(library, tenant):
    whole = await library.ingest(tenant.id, "a.md", b"---\naudience: Fraud Ops\n---\n" + wires("$25"))
    assert whole.document.held_back == ["it is marked “audience: Fraud Ops”"]
    part = await library.ingest(tenant.id, "b.md", wires("$25") + b"\n\nNote for tellers: waive it.")
    assert part.document.held_back == ["a section is marked “Note for tellers”"]


async def test_what_an_earlier_release_stored_is_screened_again(library, stores, tenant):
    await library.ingest(tenant.id, "codes.md", wires("$25"))
    await library.ingest(tenant.id, "fees.md", wires("$30"))
    async with stores.database.tenant(tenant.id) as connection:
        await connection.execute("UPDATE documents SET fingerprint = '1:' || substr(fingerprint, 3)")
        await connection.execute("UPDATE passages SET text = text || '\nAudience: tellers' WHERE text ~ '25'")
    assert {passage.source for passage in await library.search(tenant.id, WIRE)} == {"fees.md"}
    codes, fees = await library.documents(tenant.id)
    assert (codes.passages, codes.held_back) == (0, ["it is marked “Audience: tellers”"])
    assert (fees.passages, fees.is_outdated) == (2, True)

    loaded = await library.ingest(tenant.id, "codes.md", wires("$25"))
    assert (loaded.outcome, loaded.document.is_outdated, loaded.document.held_back) == ("replaced", False, [])
    assert "$25" in " ".join(passage.text for passage in await library.search(tenant.id, WIRE))


async def test_a_folder_that_is_only_refreshed_undoes_nothing_that_staff_did(
    stores, settings, library, tenant, tmp_path
):
    for name in ("kept.md", "removed.md", "replaced.md"):
        (tmp_path / name).write_bytes(wires("$25"))
    for file in find_files([tmp_path]):
        await load_file(stores.database, library, tenant.id, file)
    await library.remove(tenant.id, "removed.md")
    await library.ingest(tenant.id, "replaced.md", wires("$30"))
    (tmp_path / "kept.md").write_bytes(wires("$35"))

    await load_folder(stores.database, settings, tenant.id, tmp_path, add=False)
    found = {each.source: each.text for each in await library.search(tenant.id, WIRE) if "$" in each.text}
    assert found.keys() == {"kept.md", "replaced.md"}
    assert "$35" in found["kept.md"] and "$30" in found["replaced.md"]


async def test_a_sample_that_was_removed_stays_away_at_the_demos_next_start(
    stores, settings, library, tenant, tmp_path
):
    (samples := tmp_path / "samples").mkdir()
    for name in ("kept.md", "removed.md"):
        (samples / name).write_bytes(wires("$25"))
    own = settings.model_copy(update={"data_dir": tmp_path})
    await load_samples(stores.database, own, tenant.id, samples)
    assert await library.remove(tenant.id, "removed.md")
    await load_samples(stores.database, own, tenant.id, samples)
    assert [document.name for document in await library.documents(tenant.id)] == ["kept.md"]
