#pragma once

#include "util/Result.h"

namespace reins {

/// Holds what meets all of its conditions. People write one as "reply,purpose=step,contains=rm -rf".
struct Breakpoint
{
    /// Everything is each request, reply and command in turn, and takes no condition but the step.
    enum class Holds : quint8 { Request, Reply, Everything };

    Holds holds = Holds::Request;
    QString purpose;
    int step = 0;
    /// In any letter case.
    QString contains;
    int leastTokens = 0;
    /// Only the first call after a command has failed.
    bool afterFailure = false;
    /// Only a reply that calls a tool.
    bool withCalls = false;

    static Result<Breakpoint> parse(const QString &text);
    /// What parse() reads.
    [[nodiscard]] QString toText() const;
    /// In words, such as "any request in step 3".
    [[nodiscard]] QString describe() const;

    bool operator==(const Breakpoint &) const = default;
};

} // namespace reins
