"""Reads out.FORMAT back with each format's usual parser, and compares with out.json."""

import json
import re
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

(finding,) = json.loads(Path("out.json").read_text())["findings"]
assert Path(finding["path"]).exists() and "\n" in finding["path"]
assert re.fullmatch("[0-9a-f]{16}", finding["fingerprint"])

(issue,) = json.loads(Path("out.gitlab").read_text())
assert issue["location"] == {"path": finding["path"], "lines": {"begin": finding["line"]}}
assert issue["description"] == finding["message"]
assert issue["fingerprint"] == finding["fingerprint"]

case = ElementTree.parse("out.junit").find("testsuite/testcase")
assert case.get("classname") == finding["path"].replace("\n", "\\x0a")
assert "% 100 < 60" in case.find("failure").text

(run,) = json.loads(Path("out.sarif").read_text())["runs"]
(result,) = run["results"]
place = result["locations"][0]["physicalLocation"]
assert unquote(place["artifactLocation"]["uri"]) == finding["path"]
line = Path(finding["path"]).read_text().splitlines()[finding["line"] - 1]
assert line[place["region"]["startColumn"] - 1 :].startswith("throw")
assert result["partialFingerprints"] == {"cudalint/v1": finding["fingerprint"]}
assert result["relatedLocations"] and result["fixes"][0]["artifactChanges"][0]["replacements"]
assert set(place["region"]) == {"startLine", "startColumn", "endLine", "endColumn"}
assert "endColumn" in result["relatedLocations"][0]["physicalLocation"]["region"]
assert "sarif" in json.loads(Path("out.sarif").read_text())["$schema"]
rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
assert "## Why" in rules[result["ruleId"]]["help"]["markdown"]
assert all(rule["help"]["text"] and rule["fullDescription"]["text"] for rule in rules.values())
