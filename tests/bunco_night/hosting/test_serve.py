import signal
import stat

import pytest

from tests.bunco_night.live.phones import Phones
from tests.party_files import party_file
from tests.real_server import RealServer


def refusal(done):
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    return done.stderr


def test_a_first_launch_sets_itself_up_and_a_second_is_told_the_port_is_taken(tmp_path):
    with RealServer(tmp_path) as server:
        second = server.run("serve", "--host", "127.0.0.1", "--port", server.port, "--no-browser")

    said = server.log.read_text()
    assert f"On a phone: {server.url}/" in said
    assert "█" in said
    assert "Create your host account: http://127.0.0.1" in said
    assert stat.S_IMODE((tmp_path / "data" / "secret_key").stat().st_mode) == 0o600
    assert f"Port {server.port} is already in use" in refusal(second)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_stopping_ends_each_open_stream_cleanly_and_no_link_was_logged(tmp_path, how):
    with RealServer(tmp_path) as server, Phones(server.load(party_file(12))) as phones:
        pads = [phones.pad(table) for table in (1, 2, 3)]
        assert phones.request(f"/pad/{phones.pads}/1/", Host="elsewhere.test").status == 400
        server.stop(how)
        assert all(pad.ends() for pad in pads)

    said = server.log.read_text()
    assert "timeout graceful shutdown exceeded" not in said
    assert phones.pads not in said


def test_a_running_clock_comes_back_paused_after_a_crash(tmp_path):
    timed = party_file(12, rules={"bell": "timer", "timer_seconds": 3600})
    with RealServer(tmp_path) as server, Phones(server.load(timed)) as phones:
        phones.press("start-clock", round=1)
        server.stop(signal.SIGKILL)
        server.start()
        assert "Paused" in phones.request(f"/pad/{phones.pads}/1/").read().decode()


def test_a_shared_secret_key_still_leaves_a_data_folder_to_work_in(tmp_path):
    server = RealServer(tmp_path, BUNCO_SECRET_KEY="shared by several machines")
    assert len(server.load(party_file(4)).results()["cards"]) == 4


@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [
        ("DATABASE_URL", "mysql://ann:hunter2@127.0.0.1/bunco", "DATABASE_URL must look like"),
        ("BUNCO_PUBLIC_URL", "bunco.test", "BUNCO_PUBLIC_URL must look like"),
        ("BUNCO_DATA_DIR", __file__, "Cannot use the data folder"),
    ],
)
def test_a_bad_setting_is_refused_by_name(tmp_path, variable, value, cause):
    said = refusal(RealServer(tmp_path, **{variable: value}).run("results", 1))
    assert cause in said
    assert "hunter2" not in said
