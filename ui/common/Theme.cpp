#include "ui/common/Theme.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

#include <cmath>
#include <optional>

namespace reins {
namespace {

QColor blendColors(const QColor &from, const QColor &to, float share)
{
    return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), share),
                            std::lerp(from.greenF(), to.greenF(), share),
                            std::lerp(from.blueF(), to.blueF(), share));
}

class TintedIconEngine : public QIconEngine
{
public:
    TintedIconEngine(const QString &name, std::optional<Tone> tone)
        : m_path(":/icons/" + name + ".svg")
        , m_tone(tone)
    {
    }

    [[nodiscard]] QIconEngine *clone() const override { return new TintedIconEngine(*this); }

    void paint(QPainter *painter, const QRect &rect, QIcon::Mode mode, QIcon::State state) override
    {
        const QPixmap picture = pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state);
        QRect target({}, picture.size().scaled(rect.size(), Qt::KeepAspectRatio));
        target.moveCenter(rect.center());
        painter->drawPixmap(target, picture);
    }

    QSize actualSize(const QSize &size, QIcon::Mode /*mode*/, QIcon::State /*state*/) override
    {
        return size.boundedTo(size.transposed());
    }

    QPixmap pixmap(const QSize &size, QIcon::Mode mode, QIcon::State state) override
    {
        const QSize square = actualSize(size, mode, state);
        const QColor tint = color(mode);
        const QString key = m_path + tint.name(QColor::HexArgb) + QString::number(square.width());
        QPixmap picture;
        if (square.isEmpty() || QPixmapCache::find(key, &picture))
            return picture;

        picture = QPixmap(square);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        QSvgRenderer(m_path).render(&painter);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(picture.rect(), tint);
        painter.end();
        QPixmapCache::insert(key, picture);
        return picture;
    }

private:
    [[nodiscard]] QColor color(QIcon::Mode mode) const
    {
        const QPalette palette = QApplication::palette();
        if (mode == QIcon::Disabled)
            return palette.color(QPalette::Disabled, QPalette::WindowText);
        if (mode == QIcon::Selected)
            return palette.color(QPalette::HighlightedText);
        return m_tone ? toneColor(palette, *m_tone) : palette.color(QPalette::WindowText);
    }

    QString m_path;
    std::optional<Tone> m_tone;
};

QPalette schemePalette(bool dark)
{
    const auto pick = [dark](QRgb inLight, QRgb inDark) { return QColor::fromRgb(dark ? inDark : inLight); };
    QPalette palette(pick(0xefefef, 0x35383d), pick(0xefefef, 0x2b2d31));
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, pick(0x16181b, 0xe6e8eb));
        palette.setColor(QPalette::Disabled, role, pick(0x9a9ea4, 0x7c8188));
    }
    palette.setColor(QPalette::Window, pick(0xefefef, 0x2b2d31));
    palette.setColor(QPalette::Button, pick(0xefefef, 0x35383d));
    palette.setColor(QPalette::Base, pick(0xffffff, 0x1e1f22));
    palette.setColor(QPalette::AlternateBase, pick(0xf7f7f7, 0x26282c));
    palette.setColor(QPalette::ToolTipBase, pick(0xffffff, 0x35383d));
    palette.setColor(QPalette::PlaceholderText, pick(0x666b73, 0xb4b9c0));
    palette.setColor(QPalette::Highlight, pick(0x2a72c0, 0x2f65ad));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, pick(0x175cb8, 0x7db7ff));
    palette.setColor(QPalette::LinkVisited, pick(0x6b3fb0, 0xbfa3f2));
    return palette;
}

} // namespace

void applyColourScheme(ColourScheme scheme)
{
    // A palette with no colour of its own gives way to the platform's.
    QApplication::setPalette(scheme == ColourScheme::System ? QPalette()
                                                            : schemePalette(scheme == ColourScheme::Dark));
}

bool isDark(const QPalette &palette)
{
    return palette.color(QPalette::Active, QPalette::Base).lightness()
           < palette.color(QPalette::Active, QPalette::Text).lightness();
}

QColor toneColor(const QPalette &palette, Tone tone)
{
    const bool dark = isDark(palette);
    switch (tone) {
    case Tone::Good:
        return QColor::fromRgb(dark ? 0x6fcf8a : 0x176e33);
    case Tone::Warning:
        return QColor::fromRgb(dark ? 0xe8b654 : 0x8a5600);
    case Tone::Bad:
        return QColor::fromRgb(dark ? 0xff8f87 : 0xb8231f);
    case Tone::Accent:
        return QColor::fromRgb(dark ? 0x7db7ff : 0x175cb8);
    case Tone::Muted:
        break;
    }
    return QColor::fromRgb(dark ? 0xa4aab2 : 0x5f656d);
}

QColor toneBackground(const QPalette &palette, Tone tone)
{
    const QColor color = toneColor(palette, tone);
    const QColor vivid = tone == Tone::Muted ? color : QColor::fromHslF(color.hslHueF(), 0.75F, 0.5F);
    return blendColors(palette.color(QPalette::Active, QPalette::Base), vivid, 0.13F);
}

QIcon themedIcon(const QString &name)
{
    return QIcon(new TintedIconEngine(name, std::nullopt));
}

QIcon themedIcon(const QString &name, Tone tone)
{
    return QIcon(new TintedIconEngine(name, tone));
}

} // namespace reins
