#pragma once

#include "options/RunOptions.h"

#include <QWidget>

class QRadioButton;

namespace reins {

class Engine;
class LocalModelForm;

/// The choice between a model on this computer and a server, above the form for whichever is chosen.
class LocalOrServer : public QWidget
{
    Q_OBJECT

public:
    LocalOrServer(Engine *engine, QWidget *serverForm);

    /// Someone with no server, model or key yet starts on this computer.
    /// Gives the options for the server's form, without what belongs to a local model.
    [[nodiscard]] RunOptions takeOptions(RunOptions options, const Secrets &secrets);
    /// Call it after the server's form has had its turn.
    void applyTo(RunOptions &options) const;

    /// Null while a server is chosen.
    [[nodiscard]] const LocalModelForm *local() const;

signals:
    void changed();
    /// The user turned to the server's form.
    void serverChosen();

private:
    QRadioButton *m_useLocal;
    QRadioButton *m_useServer;
    LocalModelForm *m_local;
};

} // namespace reins
