"""Stands in for cudalint, and changes its JSON report by the Python statement in $TAMPER."""

import json
import os
import subprocess
import sys

run = subprocess.run([os.environ["REAL"], *sys.argv[1:]], stdout=subprocess.PIPE, check=False)
if run.stdout:
    report = json.loads(run.stdout)
    exec(os.environ["TAMPER"], {"findings": report["findings"], "argv": sys.argv})
    print(json.dumps(report))
sys.exit(run.returncode)
