#!/usr/bin/env python3
"""A commit that changes a database migration says how to roll it back."""

import json
import sys
from collections.abc import Iterator
from typing import Any


def findings(commit: dict[str, Any]) -> Iterator[dict[str, str]]:
    migrations = [path for path in commit["paths"] or [] if path.startswith("migrations/")]
    keys = {trailer["key"].lower() for trailer in commit["trailers"]}
    if migrations and "rollback" not in keys:
        yield {
            "code": "no-rollback",
            "message": f"{migrations[0]} changes, and there is no Rollback trailer",
            "fix": "End the message with a line such as 'Rollback: drop the new column'.",
        }


for line in sys.stdin:
    commit = json.loads(line)
    print(json.dumps({"id": commit["id"], "findings": list(findings(commit))}))
