"""Who gets the live board, in a real kernel."""

import pytest
from jupyter_client import KernelManager

from widget2048.values.jupyter import WIDGET_VIEW

pytestmark = pytest.mark.slow


def is_live(client, allow_stdin=False, metadata=None):
    code = "from widget2048 import *\nGameWidget()"
    content = {"code": code, "silent": False, "allow_stdin": allow_stdin}
    client.shell_channel.send(client.session.msg("execute_request", content, metadata=metadata))
    while True:
        message = client.get_iopub_msg(timeout=120)
        assert message["msg_type"] != "error", message
        if message["msg_type"] == "execute_result":
            assert "image/png" in message["content"]["data"]
            return WIDGET_VIEW in message["content"]["data"]


@pytest.fixture
def start():
    started = []

    def start_(**options):
        manager = KernelManager(**options)
        manager.start_kernel()
        client = manager.blocking_client()
        started.append((manager, client))
        client.start_channels()
        client.wait_for_ready(120)
        return client

    yield start_
    for manager, client in started:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def test_only_a_request_with_no_sign_of_a_page_gets_the_picture_alone(start):
    client = start()
    assert not is_live(client)
    assert is_live(client, allow_stdin=True)
    assert is_live(client, metadata={"nteract": {"execution_id": "1"}})


def test_a_kernel_that_a_server_has_named_is_live(start, tmp_path):
    assert is_live(start(connection_file=str(tmp_path / "kernel-1.json")))
