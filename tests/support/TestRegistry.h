#pragma once

#include <QObject>

#include <memory>

namespace reins::test {

using TestFactory = std::unique_ptr<QObject> (*)();

bool registerTest(const char *name, TestFactory factory) noexcept;

/// Runs the classes that the first arguments name, or else every class. The other arguments go to Qt Test.
int runTests(QStringList arguments);

/// Cuts this process off from the user's session bus, and so from their keychain.
void hideTheKeychain();

} // namespace reins::test

/// Put this after a test class, in a file of the same name.
#define REINS_TEST(Class)                                                                                    \
    const bool registered##Class =                                                                           \
        reins::test::registerTest(#Class, [] { return std::unique_ptr<QObject>(new (Class)); });
