/* What the scripts that libvlog replaces call OpenJ9's levels, in their order. */
#include "vms/openj9-private.h"

const VlogScriptRow vlog_avgcomptime_rows[] = {
    {"AOT load", "aotl"},
    {"no-opt", "noopt"},
    {"cold", "cold"},
    {"AOT cold", "aotc"},
    {"AOT warm", "aotw"},
    {"AOT hot", "aoth"},
    {"warm", "warm"},
    {"hot", "hot"},
    {"profiled hot", "phot"},
    {"very-hot", "vhot"},
    {"profiled very-hot", "pvhot"},
    {"scorching", "scorc"},
    {"JNI", "jni"},
    {0},
};

const VlogScriptRow vlog_parsevlogs_rows[] = {
    {"AOT load", " aotl"},  {"JNI", "  jni"},
    {"no-opt", "noOpt"},    {"cold", " cold"},
    {"AOT cold", " aotc"},  {"warm", " warm"},
    {"AOT warm", " aotw"},  {"hot", "  hot"},
    {"AOT hot", " aoth"},   {"profiled hot", " phot"},
    {"very-hot", " vhot"},  {"profiled very-hot", "pvhot"},
    {"scorching", "scorc"}, {0},
};
