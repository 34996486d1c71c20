#pragma once

class QTextDocument;

namespace reins {

/// Qt lays a long document out on a timer, in parts that double up to 200,000 characters. This takes over
/// each of that timer's turns, and lays out a small part.
void layOutEvenly(QTextDocument *document);

} // namespace reins
