#pragma once

#include "ui/common/Banner.h"

#include <QAbstractButton>
#include <QApplication>
#include <QTest>

namespace reins::test {

/// Works a widget's controls by their object names, as a user would.
class FormDriver
{
public:
    explicit FormDriver(QWidget *root)
        : m_root(root)
    {
    }

    template <typename T = QWidget>
    [[nodiscard]] T *get(const char *name) const
    {
        T *widget = m_root->findChild<T *>(QString::fromLatin1(name));
        if (widget == nullptr)
            qFatal("There is no control named %s.", name);
        return widget;
    }

    void click(const char *name) const
    {
        QApplication::processEvents();
        auto *button = get<QAbstractButton>(name);
        QVERIFY2(button->isVisible() && button->isEnabled(), name);
        // A check box takes clicks on its box and text only.
        QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
    }

    /// Replaces the field's text, and leaves the field.
    void fill(const char *name, const QString &text) const
    {
        QWidget *field = get(name);
        field->setFocus();
        QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClick(field, Qt::Key_Delete);
        QTest::keyClicks(field, text);
        field->clearFocus();
    }

    /// What the visible banners say.
    [[nodiscard]] QString messages() const
    {
        QStringList texts;
        for (const Banner *banner : m_root->findChildren<Banner *>()) {
            if (banner->isVisible())
                texts.append(banner->text());
        }
        return texts.join('\n');
    }

private:
    QWidget *m_root;
};

} // namespace reins::test
