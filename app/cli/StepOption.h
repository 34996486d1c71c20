#pragma once

#include "util/Result.h"
#include "util/Tr.h"

#include <QCommandLineParser>

namespace reins::cli {

/// The value of an option such as --step, which must be there.
inline Result<int> stepOption(const QCommandLineParser &parser, const QString &name, int least = 0)
{
    if (!parser.isSet(name))
        return failure(Tr::tr("--%1 N is missing.").arg(name));
    bool isNumber = false;
    const int step = parser.value(name).toInt(&isNumber);
    if (!isNumber || step < least) {
        return failure(Tr::tr("--%1 takes a step's number, from %2, not \"%3\".")
                           .arg(name, QString::number(least), parser.value(name)));
    }
    return step;
}

} // namespace reins::cli
