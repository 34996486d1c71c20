#pragma once

#include "commands/Registry.h"

#include <stop_token>

namespace reins {

struct JsonFault
{
    /// Such as "line 3: missing value separator".
    QString description;
    /// Nothing is wrong up to the end, so more may be meant to follow.
    bool isUnfinished = false;
};

bool isJsonFile(const QString &path);
std::optional<JsonFault> findJsonFault(const QString &text);

/// Whether findSyntaxError() starts a program for this file.
bool isCheckedByProgram(const QString &path);
/// The first syntax error of a Python, shell or JSON file, with its line, in a sentence for the model. Empty
/// if there is none, or the file is of another kind. The text is parsed, and none of it runs. It blocks.
QString findSyntaxError(const CommandSetup &setup, const QString &path, const QString &text,
                        const std::stop_token &stop);

} // namespace reins
