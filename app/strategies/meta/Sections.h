#pragma once

#include "strategies/meta/Progress.h"

namespace reins::meta {

/// The template meta/<name>, labelled with its name.
Section sectionOf(const Effects &effects, const QString &name, const Prompts::Values &values = {});

/// The goal, with whatever the user has added to it.
Section goalSection(const Effects &effects, const Progress &progress);
/// All that an episode's agent is told, the goal and the reply format aside, in about a third of a window.
QList<Section> promptSections(const Effects &effects, const Progress &progress, int window);
/// The episode's commands, outputs and last word, as data.
Section episodeSection(const Effects &effects, const Episode &episode, int tokens);
/// Text that a command wrote, made to fit and to stay inside its <result> frame.
QString framedData(const Effects &effects, QString text, int tokens);

} // namespace reins::meta
