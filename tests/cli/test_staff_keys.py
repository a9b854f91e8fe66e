from orchestrator.staff.members import Members
from tests.cli.running import banker


async def test_a_keys_life(settings, stores, tenant):
    def key_command(*arguments):
        return banker("tenant", "key", *arguments, "--tenant", tenant.id, "--data-dir", settings.data_dir)

    key = (await key_command("add", "Sam [bold]", "--admin")).output.strip()
    member = (await Members(stores).sign_in_with_key(key)).member
    assert (member.tenant.id, member.name, member.role) == (tenant.id, "Sam [bold]", "admin")

    [line] = (await key_command("list")).output.splitlines()[1:]
    assert "Sam [bold]" in line and key not in line
    assert (await key_command("revoke", line.split()[0])).status == 0
    assert "has no key" in (await key_command("revoke", line.split()[0])).errors
