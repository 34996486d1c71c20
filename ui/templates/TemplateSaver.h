#pragma once

#include "prompts/TemplateFolder.h"
#include "ui/common/Banner.h"

#include <QMap>

namespace reins {

/// Makes texts the user's own templates, says so, and offers to undo it.
class TemplateSaver : public Banner
{
    Q_OBJECT

public:
    explicit TemplateSaver(const QString &dataFolder, QWidget *parent = nullptr);

    /// By name. `partOnly` says that they come with other edits, which no template can hold.
    void save(const QMap<QString, QString> &texts, bool partOnly);

private:
    void undo();

    TemplateFolder m_folder;
    QPushButton *m_undo;
    /// As they were before the first save that has not been undone.
    QMap<QString, QString> m_replaced;
    /// As the latest save left them. Undo must not take away what was written since.
    QMap<QString, QString> m_written;
};

} // namespace reins
