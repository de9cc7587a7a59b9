"""Find the students in an export that has a file or a folder named after each."""

import re
from collections import defaultdict
from pathlib import PurePosixPath

from .files import File
from .students import Student, is_work, stem_of, without_copy_number


def students_by_name(files: list[File], lab_name: str, outer_name: str) -> list[Student]:
    """Go down through the folders that only wrap the class, and share out what lies there."""
    while files:
        if _is_one_student(files, lab_name):
            return [Student(outer_name, "", [file for file in files if not file.is_folder])]
        entries = _entries(files)
        is_wrapped = len(entries) == 1 and any(len(file.path.parts) > 1 for file in files)
        if not is_wrapped:
            break
        outer_name = files[0].path.parts[0]
        files = _inside(files)

    has_lab_name = _keep_the_handouts_name(files, lab_name)
    students = _share_out(files, PurePosixPath(), lab_name, has_lab_name)
    short_names = {PurePosixPath(student.name).name for student in students}
    all_are_in_groups = all("/" in x.name for x in students if any(map(is_work, x.files)))
    if all_are_in_groups and len(short_names) == len(students):
        for student in students:
            student.name = PurePosixPath(student.name).name
    return students


def _keep_the_handouts_name(files: list[File], lab_name: str) -> bool:
    """Say whether files are named after the lab, and so not after the students."""
    names = [file.path.name for file in files if is_work(file)]
    is_repeated = len(set(names)) < len(names)  # the handout may have another name than the lab
    return is_repeated or lab_name in map(without_copy_number, names)


def _is_one_student(files: list[File], lab_name: str) -> bool:
    """Say whether a folder is one student's: the lab lies right in it, and no other notebook."""
    works = [file.path for file in files if is_work(file)]
    if not works:
        return any(str(file.path) == f"{lab_name}.py" for file in files)
    # A number or a date may follow the lab's name, but not a word, which may be a student's name.
    as_the_lab = rf"{re.escape(lab_name)}([-_ ]?20\d\d[-_]\d\d[-_]\d\d)?"
    names = [stem_of(str(works[0])), without_copy_number(str(works[0]))]
    return len(works) == 1 and any(re.fullmatch(as_the_lab, name) for name in names)


def _entries(files: list[File]) -> dict[str, list[File]]:
    """Group files by the first part of their paths. `ann.ipynb`, `ann.pdf` and `ann/` are one."""
    entries = defaultdict(list)
    for file in files:
        is_loose = len(file.path.parts) == 1 and not file.is_folder
        name = stem_of(file.path.name) if is_loose else file.path.parts[0]
        entries[name].append(file)
    return entries


def _inside(files: list[File]) -> list[File]:
    """Take the first folder off each path."""
    inside = []
    for file in files:
        if len(file.path.parts) > 1:
            inside.append(file.at(*file.path.parts[1:]))
        elif not file.is_folder:
            inside.append(file)
    return inside


def _share_out(
    files: list[File], group: PurePosixPath, lab_name: str, has_lab_name: bool
) -> list[Student]:
    """Make a student of each entry, but go into one that may be a group of students."""
    entries = _entries(files)
    folders = {
        name: _inside(entry)
        for name, entry in entries.items()
        if all(len(file.path.parts) > 1 or file.is_folder for file in entry)
    }
    groups = {name for name in folders if _may_be_a_group(folders[name], lab_name, has_lab_name)}
    if groups:  # then a folder that only wraps another may be a group of one
        groups |= {name for name in folders if _has_work_only_below(folders[name])}

    students = []
    for name, entry in entries.items():
        if name in groups:
            students += _share_out(folders[name], group / name, lab_name, has_lab_name)
        else:
            own = [file for file in _inside(entry) if not file.is_folder]
            students.append(Student(str(group / name), "", own))
    return students


def _has_work_only_below(files: list[File]) -> bool:
    depths = [len(file.path.parts) for file in files if is_work(file)]
    return min(depths, default=0) > 1


def _may_be_a_group(files: list[File], lab_name: str, has_lab_name: bool) -> bool:
    """Say whether a folder's notebooks may be those of several students, as a section's are."""
    works = [file.path for file in files if is_work(file)]
    loose = {stem_of(path.name) for path in works if len(path.parts) == 1}
    folders = {path.parts[0] for path in works if len(path.parts) > 1}
    if lab_name in map(without_copy_number, loose):
        return False
    if len(folders) == 1 and not loose:  # it only wraps another folder
        return _may_be_a_group(_inside(list(filter(is_work, files))), lab_name, has_lab_name)
    if folders:
        return len(folders) > 1 or not has_lab_name
    # Where others have kept the lab's name, two other names are one student's two tries.
    return len(loose) > 1 and not has_lab_name
