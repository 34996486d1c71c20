#pragma once

#include <QTest>

/// Fails with the text that does not have the part.
#define VERIFY_SAYS(text, part)                                                                              \
    do {                                                                                                     \
        const QString said = (text); /* NOLINT(performance-*): it may be part of a temporary */              \
        QVERIFY2(said.contains(part), qPrintable(said.left(2000)));                                          \
    } while (false)
