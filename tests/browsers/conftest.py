"""WebDriver blocks, so these tests do too, and their servers run on a thread of their own."""

from contextlib import ExitStack
from functools import partial
from urllib.parse import urlencode

import pytest
from anyio.from_thread import start_blocking_portal

from tests.browsers.customer import Customer
from tests.browsers.desktop import running_desktop
from tests.browsers.engines import ENGINES, running_browser
from tests.browsers.orca import running_orca
from tests.e2e.browser.host_site import host_site


@pytest.fixture(scope="session")
def portal():
    with start_blocking_portal() as portal:
        yield portal


@pytest.fixture(scope="session")
def desktop(portal, tmp_path_factory):
    with portal.wrap_async_context_manager(running_desktop(tmp_path_factory.mktemp("desktop"))) as desktop:
        yield desktop


@pytest.fixture(scope="session")
def site(portal, demo):
    """The address of the bank's page, to which the element's other attributes can be added."""
    with portal.wrap_async_context_manager(host_site(demo.url)) as port:
        origin = f"http://localhost:{port}"
        tenant = portal.call(partial(demo.add_tenant, allowed_origins=[origin]))
        yield f"{origin}/?tenant={tenant.id}"


@pytest.fixture(params=ENGINES)
def engine(request):
    return request.param


@pytest.fixture
def orca(portal, desktop):
    with portal.wrap_async_context_manager(running_orca(desktop)) as orca:
        yield orca


@pytest.fixture
def account(portal, demo):
    return portal.call(demo.add_customer, "500.00")


@pytest.fixture
def balance(portal, account):
    """Reads it from the simulated bank itself."""
    return lambda: portal.call(account.standing).balance


@pytest.fixture
def visit(portal, desktop, site, account, engine, tmp_path):
    """Opens the bank's page in a new profile. The test's folder gets a picture of how it ended."""
    customers = []

    def visit(*, attributes=None, settings=None, renderer=None, without=()):
        browser = portal.wrap_async_context_manager(running_browser(desktop, engine, without))
        customers.append(Customer(stack.enter_context(browser), desktop, account))
        customers[-1].arrive(f"{site}&{urlencode(attributes or {})}", settings, renderer)
        return customers[-1]

    with ExitStack() as stack:
        yield visit
        desktop.picture().save(tmp_path / "screen.png")
        for customer in customers:
            assert customer.seen("errors") == []
