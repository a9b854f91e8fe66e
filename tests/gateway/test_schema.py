import asyncio
import sys


async def test_generated_requests_meet_no_server_error(http, tenant, signed_in, tmp_path):
    (tmp_path / "schemathesis.toml").write_text(
        f'[parameters]\nsession_id = "{signed_in.session_id}"\ntenant_id = "{tenant.id}"\n'
    )
    run = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{http.base_url}/openapi.json"),
        *("--header", f"Authorization: Bearer {signed_in.token}", "--checks", "not_a_server_error"),
        *(
            "--phases",
            "coverage,fuzzing",
            "--max-examples",
            "10",
            "--seed",
            "1",
            "--generation-database",
            "none",
        ),
        # Ending the session would hide the other routes, and /readyz rightly fails without a media worker.
        *("--exclude-method", "DELETE", "--exclude-path-regex", "/readyz|/sign-out"),
        cwd=tmp_path,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    output = (await run.communicate())[0].decode()
    assert run.returncode == 0, output
    assert await signed_in.transcript(), "no generated message reached the banker"
