import subprocess
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_no_folder_holds_more_than_25_source_files():
    listed = subprocess.check_output(["git", "ls-files", "protocol", "server", "clients"], cwd=ROOT)
    files = map(Path, listed.decode().splitlines())
    sizes = Counter(f.parent for f in files if f.suffix in (".py", ".lua", ".js", ".ts", ".dart"))
    assert len(sizes) > 20
    assert {str(folder): size for folder, size in sizes.items() if size > 25} == {}
