#pragma once

#include <QStringList>

namespace reins {

/// The indexes of the texts, those most relevant to the question first (by BM25). Equals keep their order.
QList<qsizetype> rankByRelevance(const QStringList &texts, const QString &question);

} // namespace reins
