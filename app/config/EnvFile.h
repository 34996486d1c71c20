#pragma once

#include "options/RunOptions.h"
#include "util/Result.h"

namespace reins {

/// Auto-GPT's .env: its keys, models, token limit and temperature. Its other settings are passed over.
class EnvFile
{
public:
    /// A failure never quotes a key.
    static Result<EnvFile> load(const QString &path);

    /// Puts the keys and their server's address into this process's environment, where all that needs them
    /// looks. Call it before any thread starts.
    void exportKeys() const;
    void applyTo(RunOptions &options) const;

private:
    Result<> take(const QString &name, const QString &value);

    QMap<QString, QString> m_values;
};

} // namespace reins
