"""Every command pays for what its command line imports, so heavy modules wait until needed."""

import subprocess
import sys

import pytest

HEAVY = {
    *("av", "chardet", "cv2", "faiss", "fastapi", "google.genai", "grpc", "hassil", "nacl"),
    *("numpy", "onnxruntime", "PIL", "rich", "sqlalchemy", "sqlite_utils", "torch", "yaml"),
    *("lapel_cloud.cloud", "lapel_edge.device", "lapel_shared.detect", "lapel_shared.language"),
}


def loaded_by(code):
    program = f"{code}; import sys; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", program], text=True).split())


@pytest.mark.parametrize("package", ["lapel_edge", "lapel_cloud"])
def test_a_command_line_loads_nothing_heavy(package):
    assert loaded_by(f"import {package}.cli") & HEAVY == set()


def test_sound_settings_need_no_guess_at_their_encoding(tmp_path):
    (tmp_path / "settings.toml").write_text('region = "PT"  # Olá', encoding="utf-8-sig")
    opening = f"from lapel_edge.device import Device; Device({str(tmp_path)!r}).close()"
    assert "chardet" not in loaded_by(opening)
