"""Checks the chain, seal, dice and receipts of a Skald log in UTF-8, by docs/auditing.md."""

import argparse
import hashlib
import json
import sys
from pathlib import Path
from typing import Any

import rfc8785
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

Json = dict[str, Any]
CHAIN_LINKS = 1024


def sha256(*parts: bytes) -> bytes:
    return hashlib.sha256(b"".join(parts)).digest()


def is_signed(signed: Json, field: str) -> bool:
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(signed["key"]))
        key.verify(bytes.fromhex(signed["signature"]), rfc8785.dumps(signed[field]))
    except (InvalidSignature, ValueError):
        return False
    return True


def parse(text: str) -> Json:
    def without_repeats(pairs: list[tuple[str, Any]]) -> Json:
        if len(dict(pairs)) < len(pairs):
            raise ValueError("a key is repeated")
        return dict(pairs)

    return dict(json.loads(text, object_pairs_hook=without_repeats))


class Audit:
    def __init__(self, game: str, keys: list[str], receipts: list[Json]) -> None:
        self.game, self.keys, self.unmet = game, keys, receipts
        self.seq, self.head, self.has_receipt = 0, "0" * 64, False
        self.mix, self.last, self.used = bytes(32), b"", 0
        self.report: Json = {"chain": "ok", "seal": "missing", "dice": "ok", "fault": None}
        self.report["receipts"] = "ok" if receipts else None

    def fail(self, line: int, field: str, reason: str, verdict: str = "broken") -> None:
        self.report[field] = verdict
        self.report["fault"] = self.report["fault"] or {"line": line, "reason": reason}

    def trusts(self, key: str) -> bool:
        return not self.keys or key.lower() in self.keys

    def check_chain(self, line: int, record: Json) -> None:
        self.seq += 1
        rest = {name: value for name, value in record.items() if name != "hash"}
        if sha256(rfc8785.dumps(rest)).hex() != record["hash"]:
            self.fail(line, "chain", "The record does not match its hash.")
        elif (record["game"], record["seq"], record["prev"]) != (self.game, self.seq, self.head):
            self.fail(line, "chain", "The record does not follow the one before.")
        self.head = record["hash"]

    def check_dice(self, line: int, record: Json) -> None:
        if "nonce" in record:
            self.mix = sha256(self.mix, record["nonce"].encode())
        is_due = self.seq == 1 or (record["command"]["type"] == "fork" and not self.has_receipt)
        if "link" in record:
            link = bytes.fromhex(record["link"])
            if sha256(link) != self.last or sha256(link, self.mix).hex() != record.get("dice"):
                self.fail(line, "dice", "The roll is not the one that was committed to.")
            self.last, self.used = link, self.used + 1
            is_due = is_due or self.used == CHAIN_LINKS
        if "anchor" in record:
            self.last, self.used = bytes.fromhex(record["anchor"]), 0
        if self.report["dice"] == "ok" and (
            ("dice" in record and "link" not in record)
            or ("anchor" in record) != is_due
            or ("nonce" in record and record["by"]["role"] == "clock")
        ):
            self.report["dice"] = "uncommitted"

    def check_receipts(self, line: int) -> None:
        digest = sha256(bytes.fromhex(self.head)).hex()
        attested = {"game": self.game, "seq": self.seq, "digest": digest}
        for receipt in [r for r in self.unmet if r["receipt"]["seq"] == self.seq]:
            self.unmet.remove(receipt)
            if not (is_signed(receipt, "receipt") and self.trusts(receipt["key"])):
                self.fail(line, "receipts", "A receipt is not signed by the server.")
            elif receipt["receipt"] != attested or self.report["chain"] != "ok":
                self.fail(line, "receipts", "A receipt is for another record.")
            else:
                self.has_receipt = True

    def check_seal(self, line: int, sealed: Json) -> None:
        claim = {"game": self.game, "records": self.seq, "head": self.head}
        if self.seq == 0 or sealed["seal"] != claim or not is_signed(sealed, "seal"):
            self.fail(line, "seal", "The seal is not a true one of these records.")
        elif not self.trusts(sealed["key"]):
            self.fail(line, "seal", "The seal is by another key.", "other_key")
        else:
            self.report["seal"] = "ok"


def verify(log: str, keys: list[str], receipts: list[Json]) -> Json:
    lines = [(n, parse(text)) for n, text in enumerate(log.split("\n"), 1) if text.strip()]
    (_, header), *entries = lines
    if (header["format"], header["version"]) != ("skald-log", 1):
        raise ValueError("it is not of log format 1")
    audit, end = Audit(header["game"], keys, receipts), lines[-1][0] + 1
    for line, entry in entries:
        if audit.report["seal"] != "missing":
            audit.fail(line, "seal", "Something follows the seal.")
        elif "seal" in entry:
            audit.check_seal(end := line, entry)
        else:
            audit.check_chain(line, entry)
            audit.check_dice(line, entry)
            audit.check_receipts(line)
    if audit.report["seal"] == "missing":
        audit.fail(end, "seal", "The file ends with no seal.", "missing")
    if audit.unmet:
        audit.fail(end, "receipts", "A receipt is for a record that the log lacks.")
    return {"records": audit.seq, **audit.report}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path)
    parser.add_argument("--key", action="append", default=[], type=str.lower, help="repeatable")
    parser.add_argument("--receipt", action="append", default=[], type=Path, help="repeatable")
    options = parser.parse_args()
    try:
        receipts = [parse(path.read_text("utf-8-sig")) for path in options.receipt]
        report = verify(options.log.read_text("utf-8-sig"), options.key, receipts)
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        parser.error(f"cannot read the log or a receipt: {error!r}")
    print(json.dumps(report))
    return 1 if report["fault"] else 0


if __name__ == "__main__":
    sys.exit(main())
