#include "ui/templates/TemplateSaver.h"

#include <QLocale>
#include <QPushButton>

namespace reins {

TemplateSaver::TemplateSaver(const QString &dataFolder, QWidget *parent)
    : Banner(parent)
    , m_folder(dataFolder)
    , m_undo(addButton(tr("Undo"), "undoTemplateSave"))
{
    setObjectName("templateSaver");
    m_undo->setAutoDefault(false);
    connect(m_undo, &QPushButton::clicked, this, &TemplateSaver::undo);
}

void TemplateSaver::save(const QMap<QString, QString> &texts, bool partOnly)
{
    for (const auto &[name, text] : texts.asKeyValueRange()) {
        const Result<QString> present = m_folder.text(name);
        const Result<> saved = present ? m_folder.save(name, text) : failure(present.error());
        if (saved) {
            if (!m_replaced.contains(name) || *present != m_written.value(name))
                m_replaced.insert(name, *present);
            m_written.insert(name, m_folder.text(name).value_or(text));
        }
        m_undo->setVisible(!m_replaced.isEmpty());
        if (!saved) {
            showMessage(Tone::Bad, tr("%1 was not saved. %2").arg(name, saved.error()));
            return;
        }
    }
    const QString names = locale().createSeparatedList(texts.keys());
    if (partOnly)
        showMessage(Tone::Warning, tr("Saved %1 for all later runs. Your other edits belong to no template, "
                                      "and are not saved.")
                                       .arg(names));
    else
        showMessage(Tone::Good, tr("Saved %1 for all later runs.").arg(names));
}

void TemplateSaver::undo()
{
    for (const QString &name : m_replaced.keys()) {
        const Result<QString> present = m_folder.text(name);
        if (present != m_written.value(name) && present != m_replaced.value(name)) {
            showMessage(Tone::Warning, tr("Nothing was undone, since %1 has been edited again.").arg(name));
            return;
        }
    }
    for (const auto &[name, text] : m_replaced.asKeyValueRange()) {
        if (const Result<> saved = m_folder.save(name, text); !saved) {
            showMessage(Tone::Bad, tr("%1 was not restored. %2").arg(name, saved.error()));
            return;
        }
    }
    m_replaced.clear();
    m_undo->hide();
    showMessage(Tone::Accent, tr("Your templates are as they were."));
}

} // namespace reins
