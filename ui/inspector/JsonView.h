#pragma once

#include <QWidget>

class QCheckBox;
class QLabel;
class QToolButton;

namespace reins {

class CodeEditor;

/// A request's body. It may be indented for reading, but a copy of the whole is always the exact bytes.
class JsonView : public QWidget
{
    Q_OBJECT

public:
    explicit JsonView(QWidget *parent = nullptr);

    void setJson(const QByteArray &json);
    /// Offers to copy a curl line, unless there is a reason not to.
    void setCurlObstacle(const QString &reason);

signals:
    void curlWanted();

private:
    void showJson();

    QByteArray m_json;
    CodeEditor *m_editor;
    QCheckBox *m_indent;
    QLabel *m_size;
    QToolButton *m_curl;
};

} // namespace reins
