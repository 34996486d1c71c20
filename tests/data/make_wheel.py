"""Writes to standard output a wheel of the module NAME at VERSION, with a script of that name."""
import io
import sys
import zipfile

name, version = sys.argv[1:]
info = f"{name}-{version}.dist-info"
files = {
    f"{name}.py": f"def main():\n    print('{name} says {version}')\n",
    f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
    f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    f"{info}/entry_points.txt": f"[console_scripts]\n{name} = {name}:main\n",
}
files[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in [*files, f"{info}/RECORD"])
data = io.BytesIO()
with zipfile.ZipFile(data, "w") as wheel:
    for path, text in files.items():
        wheel.writestr(path, text)
sys.stdout.buffer.write(data.getvalue())
