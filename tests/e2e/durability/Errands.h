#pragma once

#include "support/ScriptedModel.h"

namespace reins::test {

/// A model for any strategy that sets a number of errands and then ends the run. No errand is set twice, even
/// if a reply is lost, so a number that shows twice in the workspace was done twice.
///
/// Code adds its number to ran.log, and leaves a daemon. File commands add a line to list.txt, or replace
/// last.txt with one.
HttpServer::Handler errandsFor(const QString &strategy, int errands, int lineLength);

/// The errand's number, then dots, then a line end.
QByteArray errandLine(int errand, int length);
/// The errand that a command's arguments name, or 0.
int errandIn(const QJsonObject &args);

QStringList strategyNames();

} // namespace reins::test
