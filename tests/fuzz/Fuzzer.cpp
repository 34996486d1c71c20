#include "properties/Properties.h"

#include <cstddef>
#include <cstdint>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size)
{
    using namespace reins::test;
    static const ParserCheck check = parserChecks().value(REINS_PARSER);
    const Verdict verdict = check(QByteArray(reinterpret_cast<const char *>(data), qsizetype(size)));
    if (!verdict)
        qFatal("%s", qPrintable(verdict.error()));
    return 0;
}
