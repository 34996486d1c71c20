#include "ui/common/Theme.h"
#include "Screenshots.h"
#include "support/TestRegistry.h"
#include "ui/common/Banner.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QPushButton>
#include <QRadioButton>
#include <QTabWidget>
#include <QTest>

#include <cmath>

namespace reins::test {

class ThemeTest : public QObject
{
    Q_OBJECT

    /// As WCAG defines it.
    static double contrast(const QColor &one, const QColor &other)
    {
        const auto luminance = [](const QColor &color) {
            const auto linear = [](double value) {
                return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
            };
            return (0.2126 * linear(color.redF())) + (0.7152 * linear(color.greenF()))
                   + (0.0722 * linear(color.blueF())) + 0.05;
        };
        return std::max(luminance(one), luminance(other)) / std::min(luminance(one), luminance(other));
    }

    static bool hasPixel(const QImage &image, const QColor &color)
    {
        for (int pixel = 0; pixel < image.width() * image.height(); ++pixel) {
            if (image.pixel(pixel % image.width(), pixel / image.width()) == color.rgba())
                return true;
        }
        return false;
    }

private slots:
    void cleanup() { useDarkPalette(false); }

    void tonesAreReadable()
    {
        for (const bool dark : {false, true}) {
            useDarkPalette(dark);
            const QPalette palette = QApplication::palette();
            for (const Tone tone : {Tone::Muted, Tone::Good, Tone::Warning, Tone::Bad, Tone::Accent}) {
                for (const QColor &behind : {palette.color(QPalette::Base), palette.color(QPalette::Window),
                                             toneBackground(palette, tone)})
                    QCOMPARE_GE(contrast(toneColor(palette, tone), behind), 4.5);
            }
        }
    }

    void hintsAreReadableOnADarkTab()
    {
        applyColourScheme(ColourScheme::Dark);
        QTabWidget tabs;
        tabs.addTab(new QWidget, "Tab");
        tabs.resize(200, 200);
        const QImage image = tabs.grab().toImage();
        QCOMPARE_GE(contrast(tabs.palette().color(QPalette::PlaceholderText),
                             image.pixelColor(image.rect().center())),
                    4.5);
    }

    void anEmptyBoxShowsOnADarkWindow()
    {
        useDarkPalette(true);
        QCheckBox box;
        QRadioButton choice;
        for (QWidget *button : QWidgetList{&box, &choice}) {
            const QImage image = button->grab().toImage();
            const QColor behind = QApplication::palette().color(QPalette::Window);
            double best = 0;
            for (int x = 0; x < image.width(); ++x)
                best = std::max(best, contrast(image.pixelColor(x, image.height() / 2), behind));
            QCOMPARE_GE(best, 3);
        }
    }

    void iconsFollowThePalette()
    {
        const QFileInfoList files = QDir(":/icons").entryInfoList({"*.svg"});
        QVERIFY(!files.isEmpty());
        QWidget sheet;
        auto *row = new QHBoxLayout(&sheet);
        for (const QFileInfo &file : files) {
            const QIcon icon = themedIcon(file.baseName());
            row->addWidget(new QPushButton(icon, {}));
            for (const bool dark : {false, true}) {
                useDarkPalette(dark);
                const QImage image = icon.pixmap(64).toImage();
                QVERIFY2(hasPixel(image, QApplication::palette().color(QPalette::WindowText)),
                         qPrintable(file.baseName()));
            }
        }
        saveScreenshot(&sheet, "icons");
    }

    void bannerShowsMarkupAsText()
    {
        QWidget window;
        auto *banner = new Banner(&window);
        window.show();
        QVERIFY(!banner->isVisible());
        banner->showMessage(Tone::Bad, "<b>no</b>");
        QVERIFY(banner->isVisible());
        QCOMPARE(banner->findChild<QLabel *>()->textFormat(), Qt::PlainText);

        QPushButton *button = banner->addButton("Again", "again");
        connect(button, &QPushButton::clicked, banner, &Banner::removeButtons);
        button->click();
        QVERIFY(!banner->findChild<QPushButton *>("again"));
        banner->clear();
        QVERIFY(!banner->isVisible());
    }
};

REINS_TEST(ThemeTest)

} // namespace reins::test

#include "ThemeTest.moc"
