#pragma once

#include <QString>

#include <nlohmann/json_fwd.hpp>

namespace reins::cli {

/// Spells out the characters with which text could move the cursor, hide itself or change its direction.
QString harmless(const QString &text);

/// All output goes through here. Text is made harmless, and every write is flushed.
class Console
{
public:
    explicit Console(bool json);

    [[nodiscard]] bool json() const { return m_json; }

    /// A line on standard output.
    static void print(const QString &text);
    static void printJson(const nlohmann::ordered_json &json);
    /// A line on standard error.
    static void complain(const QString &text);

    /// For the person at the terminal: on standard error when standard output is JSON.
    void tell(const QString &text) const;
    /// The same, with the cursor left on the line.
    void prompt(const QString &text) const;

private:
    bool m_json;
};

} // namespace reins::cli
