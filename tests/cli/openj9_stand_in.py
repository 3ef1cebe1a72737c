"""Acts as an OpenJ9 with 250 methods, one of which is miscompiled from optimization 46 at hot.

Usage: openj9_stand_in.py CHANCE [always | all=N | any=N], where N methods share the fault.
"""

import fnmatch
import os
import random
import re
import sys

METHODS = [f"demo/Work.m{n}([II)I" for n in range(250)]
how, _, count = sys.argv[-1].partition("=")
GUILTY = METHODS[171::-20][:int(count or 1)]
options = os.environ["TR_Options"] + "," + os.environ["_JAVA_OPTIONS"]


def matches(pattern, method):
    return fnmatch.fnmatchcase(method, pattern.replace("\\[", "[[]"))


def find(expression, default=None):
    return (re.findall(expression, options) or [default])[-1]


compiled = [] if "-Xint" in options else METHODS
if limits := find(r"limitfile=([^,]*)"):
    with open(limits) as lines:
        patterns = [line.strip()[3:-1] for line in lines]
    compiled = [method for method in compiled if any(matches(p, method) for p in patterns)]
for excluded in re.findall(r"exclude={(.*?)}", options):
    compiled = [method for method in compiled if not matches(excluded, method)]
with open(find(r"vlog=([^,]*)") + ".1.2.3", "w") as log:
    log.write("#INFO:  _______________________________________\n")
    for method in compiled:
        log.write(f"+ (hot) {method} @ 00007F0000000000-00007F0000000040 OrdinaryMethod\n")

index = int(find(r"lastOptIndex=(\d+)", 999))
if trace := find(r",log=([^,)]*)"):
    with open(trace + ".1.2", "w") as log:
        log.write("<jitlog>\nPerforming 45: preEscapeAnalysis\nPerforming 46: escapeAnalysis\n")
if "disableOpts={escapeAnalysis}" in options:
    index = 0
if 45 <= index <= 49:
    sys.exit(255)  # The compiler cannot stop between some passes.
is_compiled = (any if how == "any" else all)(method in compiled for method in GUILTY)
is_wrong = is_compiled and find(r"optLevel=(\w+)", "hot") == "hot" and index >= 46
# Seeded by the number of the run, so that a flaky failure is the same in every test.
luck = random.Random(int(find(r"/(\d+)/jit-vlog"))).random()
sys.exit(1 if (is_wrong or "always" in sys.argv) and luck < float(sys.argv[1]) else 0)
