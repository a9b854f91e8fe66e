from tests.rag.files import new_pdf, pdf_of, pieces, texts


def rows_at(columns, rows, top=120):
    return [
        (x, top + 16 * number, text)
        for number, row in enumerate(rows)
        for x, text in zip(columns, row, strict=True)
        if text
    ]


def test_a_ruled_table_keeps_wrapped_cells_whole():
    pdf = new_pdf()
    with pdf.table([["Service", "Fee"], ["Stop payment on a check that you wrote", "$30"]], width=200):
        pass
    assert texts("a.pdf", bytes(pdf.output())) == [
        "Service: Stop payment on a check that you wrote. Fee: $30."
    ]


def test_a_table_without_rules_is_read_by_its_columns_and_across_pages():
    columns = (50, 250, 350)
    first = [["Service", "Basic", "Plus"], ["Wire to another", "$25", "$0"], ["country", "", ""]]
    second = [["Stop payment", "$30", "$15"], ["Checks", "", "$4"]]
    footer = [(50, 820, "Larkspur Bank"), (300, 832, "Page 1 of 2")]
    content = pdf_of(
        [(50, 90, "Fees", 18), *rows_at(columns, first), *footer], rows_at(columns, second) + footer
    )
    assert [(piece.title, piece.text) for piece in pieces("a.pdf", content) if piece.cells] == [
        ("Fees", "Service: Wire to another country. Basic: $25. Plus: $0."),
        ("Fees", "Service: Stop payment. Basic: $30. Plus: $15."),
        ("Fees", "Service: Checks. Plus: $4."),
    ]


def test_names_side_by_side_get_the_figures_beneath_them():
    names = [(50, 100, "Monthly fee"), (150, 100, "ATM withdrawal"), (300, 100, "Reload")]
    figures = [(50, 122, "$5", 20), (150, 122, "$0", 20), (176, 122, "in-network"), (300, 122, "N/A", 20)]
    second = [(150, 146, "$2", 20), (176, 146, "out-of-network")]
    row = [(50, 175, "Inactivity (after 12 months)"), (300, 175, "$1")]
    assert texts("a.pdf", pdf_of(names + figures + second + row)) == [
        "Monthly fee: $5.",
        "ATM withdrawal: $0 in-network, $2 out-of-network.",
        "Reload: N/A.",
        "Inactivity (after 12 months): $1.",
    ]


def test_dots_lead_to_a_fee_and_a_footnote_number_is_no_part_of_it():
    page = [(50, 100, f"Wire{'.' * 60}$25"), (255, 96, "1", 6), (50, 116, f"Stop payment {'. ' * 22}$30")]
    assert texts("a.pdf", pdf_of(page)) == ["Wire: $25.", "Stop payment: $30."]


def test_text_in_two_columns_is_read_down_each():
    left = [
        "A wire that you send before three",
        "in the afternoon leaves the bank",
        "on the very same business day.",
    ]
    right = [
        "A check that you pay in at a branch",
        "is cleared in two business days and",
        "can then be spent as you like.",
    ]
    page = rows_at((50, 300), list(zip(left, right, strict=True)))
    assert texts("a.pdf", pdf_of(page)) == [f"{' '.join(left)}\n{' '.join(right)}"]


def test_a_staff_only_footer_holds_back_the_file():
    assert texts("a.pdf", pdf_of([(50, 100, "The code is 7."), (50, 820, "Internal use only")])) == []
