#pragma once

#include "util/Result.h"

#include <QMap>

/// What must hold of each parser for any input. The seeded tests and the fuzzers both check it.
namespace reins::test {

/// Whether the parser took the input, or else the property that it broke.
using Verdict = Result<bool>;
using ParserCheck = Verdict (*)(const QByteArray &input);

/// By the name of the parser's folder in tests/data/seeds.
QMap<QString, ParserCheck> parserChecks();

} // namespace reins::test
