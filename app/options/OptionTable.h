#pragma once

#include "options/RunOptions.h"

#include <QFlags>

namespace reins {

/// Where an option's value may go beyond its own run. It goes nowhere unless it says so, because a file from
/// someone else, or an earlier run, must not be able to widen what an agent may do.
enum class Travel : quint8 {
    /// Into an exported run, and from there into the user's own.
    Export = 1,
    /// Into the saved settings, from which new runs begin.
    Settings = 2,
    /// From a running run's settings into the saved ones.
    NextRun = 4,
};
Q_DECLARE_FLAGS(Travels, Travel)
Q_DECLARE_OPERATORS_FOR_FLAGS(Travels)

/// A member of RunOptions, as the journal stores it.
struct OptionField
{
    /// A dot leads into an object, as in "sandbox.python".
    QString key;
    QJsonValue (*get)(const RunOptions &options) = nullptr;
    /// A value of another type changes nothing.
    void (*set)(RunOptions &options, const QJsonValue &value) = nullptr;
};

/// One row of the table of options. It has a field, a flag, or both.
struct Option
{
    /// Passes over a number below the least.
    void set(RunOptions &options, const QJsonValue &value) const;
    [[nodiscard]] QJsonValue get(const RunOptions &options) const { return field.get(options); }

    OptionField field;
    QStringList flags;
    /// Such as "N"; empty for a switch, which turns its field from the usual value to the other.
    QString valueName;
    QString help;
    Travels travels;
    /// It is stored only when it differs from the usual. Set this for a new option: a trial is recognised by
    /// its stored options, so another key would make every older trial a stranger.
    bool storedOnlyIfSet = false;
    /// For a number.
    int least = 0;
    int most = 0;
    /// The flag is checked, or bears on other options, so config/RunArguments reads it.
    bool hasOwnReader = false;
};

/// In the order of --help.
const QList<Option> &optionTable();
QList<Option> optionsThatTravel(Travel where);

/// Of a run's stored options, those that may be exported and imported.
QJsonObject portableOptions(const QJsonObject &options);

} // namespace reins
