#pragma once

#include "agent/Strategy.h"

namespace reins {

/// A model that takes no pictures gets only a line of text, so it is counted as that.
Section pictureSection(const Effects &effects, const Picture &picture);

/// Adds to the latest few pictures that the user has attached, which outlast the history.
QList<Picture> withLatest(const QList<Picture> &kept, const QList<Picture> &added);
/// As many of them as fit a small share of the window, the latest first to be kept.
QList<Section> sectionsThatFit(const Effects &effects, const QList<Picture> &kept, int window);

} // namespace reins
