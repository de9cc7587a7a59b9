"""Who handed in what. The layout is decided once, from all the paths of an export.

Two students must never become one. So where a path leaves any doubt, its files are kept apart.
"""

import os
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from .files import File, files_in_export
from .platforms import ANONYMOUS_CANVAS, BLACKBOARD, CANVAS, READERS, Label
from .students import Student, is_notebook_or_zip, stem_of, without_copy_number

BY_NAME = (
    "a file or a folder for each student"  # the layout with no platform, as the command names it
)


@dataclass(frozen=True)
class Export:
    layout: str
    students: list[Student]


class _Labelled(NamedTuple):
    file: File
    label: Label
    depth: int  # of the part of its path that has the label


def read_export(source: Path, lab_name: str, but_not: list[Path]) -> Export:
    """Find the students in an export.

    `lab_name` is the notebook's, without `.ipynb`. `but_not` has the teacher's own paths.
    """
    files = sorted(files_in_export(source, but_not), key=lambda file: file.path)
    layout = next((each for each in READERS if _fits(each, files, lab_name)), BY_NAME)
    if layout == BY_NAME:
        students = _students_without_labels(source, files, lab_name)
    else:
        students = _students_by_label(layout, files)
    for student in students:
        _require_a_students_name(student, lab_name)
    if not students:
        raise ValueError("it holds no submissions")
    students.sort(key=lambda student: (student.name.casefold(), student.id))
    return Export(layout, students)


def _students_without_labels(source: Path, files: list[File], lab_name: str) -> list[Student]:
    if source.suffix.lower() in (".ipynb", ".py") and source.is_file():
        name = stem_of(source.name)  # never its folder's, which may be that of all mail
        if without_copy_number(name) == lab_name:
            name = lab_name
        return [Student(name, "", files)]
    return students_by_name(files, lab_name, stem_of(source.resolve().name))


def _require_a_students_name(student: Student, lab_name: str) -> None:
    """Refuse work that is named only as the lab is. The next such file would take its row."""
    is_the_labs = re.fullmatch(rf"{re.escape(lab_name)}( ?\(\d+\))?", student.name)
    works = [
        file.path for file in student.files if is_notebook_or_zip(file) or file.path.suffix == ".py"
    ]
    if is_the_labs and works and not student.id:
        raise ValueError(
            f"the name {works[0].name} does not say whose work it is. Name it after the student, "
            "as in ann-lee.ipynb, or as Canvas would, as in NAME_ID_1_lab.ipynb"
        )


def _labelled(layout: str, files: list[File]) -> list[_Labelled]:
    """Give the files that have one of this platform's labels in their path."""
    found = []
    for file in files:
        for depth, part in enumerate(file.path.parts):
            is_a_folder = file.is_folder or depth < len(file.path.parts) - 1
            if is_a_folder and layout in (CANVAS, ANONYMOUS_CANVAS):  # which labels only files
                continue
            if label := READERS[layout](part):
                found.append(_Labelled(file, label, depth))
                break
    return found


def _fits(layout: str, files: list[File], lab_name: str) -> bool:
    """Say whether an export has this platform's layout."""
    labelled = _labelled(layout, files)
    if layout != CANVAS:
        return bool(labelled)
    with_label = len(labelled)
    without = sum(not file.is_folder for file in files) - with_label
    return with_label >= max(1, without) and _are_canvas_labels(labelled, lab_name)


def _are_canvas_labels(labelled: list[_Labelled], lab_name: str) -> bool:
    """Tell Canvas's labels from names such as `lab_1_2_ann.ipynb`, which only look like them."""
    owners = defaultdict(set)  # for each id, the names and the folders that come with it
    for file, label, depth in labelled:
        owners[label.id].add((label.name, file.path.parts[:depth]))
    if any(len(found) > 1 for found in owners.values()):
        return False  # one id has two names, or lies in two folders
    if len(owners) > 1:
        return True
    # With one id, this is one student, or a class whose names all begin with `lab_1_2_`. A class
    # has several notebooks with different names, and none of them is named as the lab is.
    works = {
        without_copy_number(each.label.file) for each in labelled if is_notebook_or_zip(each.file)
    }
    return len(works) <= 1 or lab_name in works


def _students_by_label(layout: str, files: list[File]) -> list[Student]:
    """Gather each label's files. Work that a teacher has put beside them goes by its name."""
    labelled = _labelled(layout, files)
    students: dict[tuple[str, str], Student] = {}
    for file, label, depth in labelled:
        student = students.setdefault((label.name, label.id), Student(label.name, label.id))
        student.is_late |= label.is_late
        if file.is_folder or label.is_receipt:
            continue
        inside = file.path.parts[depth + 1 :]
        timed = file._replace(time=label.time)
        student.files.append(timed.with_path(label.attempt, label.file, *inside))
        if label.upload_name and not inside:
            student.upload_names.append(label.upload_name)

    found = list(students.values())
    if layout == BLACKBOARD:
        _cut_off_the_title(found, labelled)
    if layout in (CANVAS, ANONYMOUS_CANVAS):
        for student in found:
            _restore_file_names(student)
    with_label = {each.file.path for each in labelled}
    for file in files:
        # `is_notebook_or_zip` leaves scripts out, since they may be modules. Here one stands alone.
        is_code = is_notebook_or_zip(file) or file.path.suffix == ".py"
        if is_code and not file.is_folder and file.path not in with_label:
            found.append(Student(stem_of(str(file.path)), "", [file.with_path(file.path.name)]))
    return found


def _restore_file_names(student: Student) -> None:
    """Undo Canvas's `-1` on a module or a data file, since the code uses the name without it."""
    taken = {file.path for file in student.files}
    for index, file in enumerate(student.files):
        plain = file.path.with_name(re.sub(r"-\d+(?=\.\w+$)", "", file.path.name))
        if not is_notebook_or_zip(file) and plain not in taken:
            if file.path.suffix == ".py":
                student.files[index] = file.with_path(str(plain))
            else:  # `day-1.csv` may be its real name
                student.files.append(file.with_path(str(plain)))
            taken.add(plain)


def _cut_off_the_title(students: list[Student], labelled: list[_Labelled]) -> None:
    """Cut the lab's title off Blackboard's labels. Both the title and a user may have a `_`."""
    shared = os.path.commonprefix([student.name for student in students])  # noqa: RUF071 (not paths)
    title_length = shared.rfind("_") + 1
    # All users may begin alike too. Blackboard's receipt for a student then shows the whole name.
    for file, label, _ in labelled:
        if label.is_receipt:  # which begins "Name: Ann Lee (ann_lee)"
            with suppress(ValueError):  # a damaged file
                user = re.match(r".*\((\S+)\)", file.read().decode(errors="replace"))
                if user and label.name.endswith(f"_{user[1]}"):
                    title_length = min(title_length, len(label.name) - len(user[1]))
    for student in students:
        student.name = student.id = student.name[title_length:]


# An export with no labels has a file or a folder named after each student.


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
    all_are_in_groups = all(
        "/" in x.name for x in students if any(map(is_notebook_or_zip, x.files))
    )
    if all_are_in_groups and len(short_names) == len(students):
        for student in students:
            student.name = PurePosixPath(student.name).name
    return students


def _keep_the_handouts_name(files: list[File], lab_name: str) -> bool:
    """Say whether files are named after the lab, and so not after the students."""
    names = [file.path.name for file in files if is_notebook_or_zip(file)]
    is_repeated = len(set(names)) < len(names)  # the handout may have another name than the lab
    return is_repeated or lab_name in map(without_copy_number, names)


def _is_one_student(files: list[File], lab_name: str) -> bool:
    """Say whether a folder is one student's: the lab lies right in it, and no other notebook."""
    works = [file.path for file in files if is_notebook_or_zip(file)]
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
            inside.append(file.with_path(*file.path.parts[1:]))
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
    depths = [len(file.path.parts) for file in files if is_notebook_or_zip(file)]
    return min(depths, default=0) > 1


def _may_be_a_group(files: list[File], lab_name: str, has_lab_name: bool) -> bool:
    """Say whether a folder's notebooks may be those of several students, as a section's are."""
    works = [file.path for file in files if is_notebook_or_zip(file)]
    loose = {stem_of(path.name) for path in works if len(path.parts) == 1}
    folders = {path.parts[0] for path in works if len(path.parts) > 1}
    if lab_name in map(without_copy_number, loose):
        return False
    if len(folders) == 1 and not loose:  # it only wraps another folder
        return _may_be_a_group(
            _inside(list(filter(is_notebook_or_zip, files))), lab_name, has_lab_name
        )
    if folders:
        return len(folders) > 1 or not has_lab_name
    # Where others have kept the lab's name, two other names are one student's two tries.
    return len(loose) > 1 and not has_lab_name
