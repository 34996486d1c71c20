#pragma once

#include "trial/Trial.h"

#include <QWidget>

class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QLineEdit;
class QListWidget;
class QPlainTextEdit;
class QPushButton;

namespace reins {

class EffortBox;

/// A list of variants beside the settings and prompts of the chosen one.
class VariantsEditor : public QWidget
{
    Q_OBJECT

public:
    /// The base must outlive the editor.
    VariantsEditor(QList<trial::Variant> variants, const RunOptions *base, QString dataFolder,
                   QWidget *parent = nullptr);

    [[nodiscard]] const QList<trial::Variant> &variants() const { return m_variants; }
    void choose(int row);
    /// A sentence on two variants that differ only in name, if there are any.
    [[nodiscard]] QString remarkOnTwins() const;
    /// Fails on a name that is missing or used twice, or on an unknown placeholder.
    [[nodiscard]] Result<> check() const;

signals:
    void changed();

private:
    void layOut();
    void connectFields();
    void add();
    void remove();
    void showVariant();
    void offerTemplates();
    void showTemplate();
    void takeTemplate();
    [[nodiscard]] QString usualText(const QString &name) const;
    [[nodiscard]] trial::Variant &current();

    QList<trial::Variant> m_variants;
    const RunOptions *m_base;
    QString m_dataFolder;
    QListWidget *m_list;
    QPushButton *m_remove;
    QLineEdit *m_name;
    QComboBox *m_strategy;
    QLineEdit *m_model;
    QDoubleSpinBox *m_temperature;
    EffortBox *m_effort;
    QComboBox *m_template;
    QPlainTextEdit *m_prompt;
    QLabel *m_edits;
};

} // namespace reins
