#include "strategies/PictureSections.h"

#include "agent/Effects.h"

namespace reins {

Section pictureSection(const Effects &effects, const Picture &picture)
{
    constexpr int lineOfText = 15;
    Section section = effects.section("picture", picture.caption());
    section.part = PicturePart{.id = picture.id};
    section.hiddenTokens = effects.model().takesPictures ? picture.tokens() : lineOfText;
    return section;
}

QList<Picture> withLatest(const QList<Picture> &kept, const QList<Picture> &added)
{
    constexpr qsizetype mostKept = 8;
    const QList<Picture> all = kept + added;
    return all.last(std::min(all.size(), mostKept));
}

QList<Section> sectionsThatFit(const Effects &effects, const QList<Picture> &kept, int window)
{
    QList<Section> sections;
    int room = window / 4;
    for (auto picture = kept.crbegin(); picture != kept.crend(); ++picture) {
        const Section section = pictureSection(effects, *picture);
        room -= section.hiddenTokens;
        if (room >= 0)
            sections.prepend(section);
    }
    return sections;
}

} // namespace reins
