import pytest

from widget2048.course.handing_out import site as course_site
from widget2048.course.handing_out.written import SITE_RECORD, install_site


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def read(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and file.name != SITE_RECORD)
    return {file.relative_to(folder).as_posix(): file.read_text() for file in files}


FIRST = {"jupyter-lite.json": "1", "files/play.ipynb": "1", "build/old/a.js": "1"}
SECOND = {"jupyter-lite.json": "2", "files/play.ipynb": "2", "build/b.js": "2"}
THEIRS = {".git/HEAD": "main", "CNAME": "example.org", "files/mine.ipynb": "mine"}


def test_a_build_replaces_its_own_files_and_no_others(tmp_path):
    site = tmp_path / "site"
    install_site(write(tmp_path / "first", FIRST), site)
    install_site(write(tmp_path / "second", SECOND), write(site, THEIRS))
    assert read(site) == SECOND | THEIRS
    assert not (site / "build/old").exists()


@pytest.mark.parametrize("was_built", [True, False])
@pytest.mark.parametrize("name", ["jupyter-lite.json", "files/play.ipynb", "build/b.js"])
def test_a_file_that_someone_else_wrote_or_changed_stops_the_build(tmp_path, was_built, name):
    site = tmp_path / "site"
    if was_built:
        install_site(write(tmp_path / "first", FIRST), site)
    before = read(write(site, {name: "mine"}))
    with pytest.raises(ValueError, match=name.rpartition("/")[2]):
        install_site(write(tmp_path / "second", SECOND), site)
    assert read(site) == before


def test_a_changed_file_that_the_new_site_lacks_is_kept(tmp_path):
    install_site(write(tmp_path / "first", FIRST), site := tmp_path / "site")
    install_site(write(tmp_path / "second", SECOND), write(site, {"build/old/a.js": "mine"}))
    assert read(site) == SECOND | {"build/old/a.js": "mine"}


def test_a_site_can_be_built_again_but_not_into_a_folder_of_work(tmp_path, monkeypatch):
    built = write(tmp_path / "built", FIRST | {"jupyter-lite.ipynb": "1"})
    monkeypatch.setattr(course_site, "find_spec", lambda name: True)
    monkeypatch.setattr(course_site, "build", lambda folder, *_: install_site(built, folder))
    assert [course_site.main([str(tmp_path / "site")]) for _ in range(2)] == [0, 0]
    with pytest.raises(SystemExit):
        course_site.main([str(write(tmp_path / "lab", {"lab.ipynb": "{}"}))])
