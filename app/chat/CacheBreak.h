#pragma once

#include "chat/Chat.h"

namespace reins {

/// A server's cache holds the start of a prompt, so all that follows a change is read anew.
struct CacheBreak
{
    /// Of the first section or tool that differs.
    QString label;
    int tokensBefore = 0;
};

/// Where an edited request first differs from the original. Nothing if their prompts are the same.
std::optional<CacheBreak> firstDifference(const ChatRequest &original, const ChatRequest &edited);

} // namespace reins
