"""Other tests run the source in place, and so cannot see a file that an install would lack."""

import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_wheel_holds_every_file_of_every_package(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        built = set(wheel.namelist())
    wanted = {
        path.relative_to(ROOT / folder).as_posix()
        for folder in ("proto", "shared", "edge", "cloud")
        for path in (ROOT / folder).glob("lapel*/**/*")
        if path.is_file() and path.suffix != ".pyc" and not path.name.startswith(".")
    }
    assert {"lapel_shared/language/zh/intents.yaml", "lapel_edge/settings.toml"} <= wanted
    assert wanted - built == set()
