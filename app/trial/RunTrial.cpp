#include "trial/RunTrial.h"

#include "util/Tr.h"

namespace reins::trial {

/// Another program has no templates, so for one of those all edits stay edits.
static Variant variantWithEdits(const QString &name, const QList<LastingEdit> &edits, bool isProgram)
{
    Variant variant{.name = name};
    for (const LastingEdit &edit : edits) {
        if (edit.kind == LastingEdit::Kind::Template && !isProgram)
            variant.templates.insert(edit.name, edit.after);
        else
            variant.edits.append(edit);
    }
    return variant;
}

static QList<Variant> variantsAround(const QList<LastingEdit> &shared, const QList<LastingEdit> &judged,
                                     bool isProgram)
{
    if (judged.isEmpty())
        return {{.name = Tr::tr("as it was")}, {.name = Tr::tr("changed")}};
    Variant before = variantWithEdits(Tr::tr("before your edit"), shared, isProgram);
    // The user's own template may have the edit by now.
    for (const LastingEdit &edit : judged) {
        if (edit.kind == LastingEdit::Kind::Template && !isProgram && !before.templates.contains(edit.name))
            before.templates.insert(edit.name, edit.before);
    }
    return {before, variantWithEdits(Tr::tr("with your edit"), shared + judged, isProgram)};
}

Trial trialOfRun(const RunSummary &run, const RunOptions &base, const QList<LastingEdit> &kept,
                 const ProposedEdit &proposed)
{
    const QString name = run.title.simplified();
    Trial trial{
        .name = name,
        .tasks = {{.name = name, .check = base.check, .parent = run.id, .forkStep = proposed.step - 1}},
        .variants = proposed.edits.isEmpty() ? variantsAround({}, kept, base.isProgram())
                                             : variantsAround(kept, proposed.edits, base.isProgram()),
        .repeat = 5,
        .base = base};
    trial.base.lastingEdits.clear();
    trial.base.approval.mode = std::max(base.approval.mode, ApprovalMode::Workspace);
    return trial;
}

} // namespace reins::trial
