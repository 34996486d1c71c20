#pragma once

#include "secrets/Secret.h"

namespace reins {

/// For text that is meant to hold secrets, in .env, INI, TOML, YAML, JSON or any other syntax: the values
/// that are named as secrets, the passwords of addresses, and whatever looks generated. Comments count too.
/// `name` is for a value that has none of its own.
QList<Secret> secretsInSettings(const QString &text, const QString &name);

/// The same for one variable.
QList<Secret> secretsInSetting(const QString &name, const QString &value);
/// The variables that are named as secrets, and the passwords of addresses in the others.
QList<Secret> secretsInEnvironment();

} // namespace reins
