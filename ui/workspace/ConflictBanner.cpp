#include "ui/workspace/ConflictBanner.h"

#include "ui/workspace/FileEditor.h"

#include <QPushButton>

namespace reins {

ConflictBanner::ConflictBanner(FileEditor *editor, QWidget *parent)
    : Banner(parent)
    , m_editor(editor)
    , m_compare(addButton(tr("Compare"), "compareVersions"))
    , m_keepBoth(addButton(tr("Keep both"), "keepBoth"))
    , m_keepMine(addButton(tr("Keep mine"), "keepMine"))
    , m_takeDisk(addButton(tr("Discard mine"), "discardMine"))
{
    m_compare->setCheckable(true);
    m_compare->setToolTip(tr("Show what your text would change in the version on disk"));
    m_keepBoth->setToolTip(tr("Save your text as a new file beside this one"));
    m_keepMine->setToolTip(tr("Save your text in place of the version on disk"));
    m_takeDisk->setToolTip(tr("Drop your edits and show the file as it is now"));
    connect(m_compare, &QPushButton::toggled, this, &ConflictBanner::differenceToggled);
    connect(m_keepBoth, &QPushButton::clicked, editor, &FileEditor::keepBoth);
    connect(m_keepMine, &QPushButton::clicked, editor, &FileEditor::keepMine);
    connect(m_takeDisk, &QPushButton::clicked, editor, &FileEditor::takeDisk);
    connect(editor, &FileEditor::stateChanged, this, &ConflictBanner::refresh);
    connect(editor, &FileEditor::copySaved, this, [this](const QString &name) {
        m_copyName = name;
        refresh();
    });
}

bool ConflictBanner::wantsDifference() const
{
    return m_compare->isChecked();
}

void ConflictBanner::refresh()
{
    const auto &conflict = m_editor->conflict();
    const auto &base = m_editor->base();
    const bool comparable = conflict && conflict->text;
    m_compare->setChecked(comparable && m_compare->isChecked());
    m_compare->setVisible(comparable);
    m_keepBoth->setVisible(conflict && conflict->exists);
    m_keepMine->setVisible(conflict.has_value());
    m_takeDisk->setVisible(conflict.has_value());
    if (m_editor->hasEdits())
        m_copyName.clear();

    const QString error = m_editor->saveError();
    if (conflict)
        showMessage(error.isEmpty() ? Tone::Warning : Tone::Bad, conflictText(conflict->exists));
    else if (!error.isEmpty())
        showMessage(Tone::Bad, tr("Not saved: %1").arg(error));
    else if (m_editor->hasEdits() && !m_editor->draftError().isEmpty())
        showMessage(Tone::Warning,
                    tr("Save soon: these edits would not outlast a crash. %1").arg(m_editor->draftError()));
    else if (m_editor->isRecovered())
        showMessage(Tone::Accent,
                    tr("Reins ended before you saved these edits. They are not in the file yet."));
    else if (!m_copyName.isEmpty())
        showMessage(Tone::Good, tr("Your version is saved as %1.").arg(m_copyName));
    else
        showMessage(Tone::Muted, base && base->text ? base->problem : QString());
}

QString ConflictBanner::conflictText(bool exists) const
{
    const QString text =
        exists ? tr("This file changed on disk while you were editing it. Your edits are still here.")
               : tr("This file was deleted while you were editing it. Your edits are still here.");
    const QString error = m_editor->saveError();
    return error.isEmpty() ? text : text + '\n' + tr("Not saved: %1").arg(error);
}

} // namespace reins
