#pragma once

#include "secrets/Secret.h"
#include "util/Redactor.h"

#include <QSet>

namespace reins {

/// What stands in the place of a secret.
QString markFor(const QString &name);
/// The names in a text's marks, each once.
QStringList namesInMarks(const QString &text);

/// Makes a redactor hide these, but for the lines of private keys.
void addSecrets(Redactor &redactor, const QList<Secret> &secrets);
/// Hides these secrets, and any other that is known by its form, but none of the revealed values.
Redactor redactorOf(QList<Secret> secrets, const QSet<QString> &revealed = {});
/// A diff that is to be approved, with marks only for the secrets on its old side. The user must see all that
/// the agent adds.
QString withoutOldSecrets(const QString &diff, QList<Secret> known);

} // namespace reins
