#include "editor/exchange/maps/wall_names.h"

#include <QRegularExpression>
#include <QStringList>

#include <algorithm>

namespace playbench::editor {

namespace {

/// In lower case. "NPCWalls_2" gives "npc" and "walls".
QStringList wordsOfName(std::string_view name) {
    static const QRegularExpression gap(
        R"([^\p{L}]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}))");
    QStringList words = QString::fromUtf8(QByteArrayView(name)).split(gap, Qt::SkipEmptyParts);
    for (QString& word : words) {
        word = word.toLower();
    }
    return words;
}

/// Also in the plural.
bool hasWordOf(const QStringList& words, std::initializer_list<const char*> wanted) {
    return std::ranges::any_of(wanted, [&](const QString& word) {
        return words.contains(word) || words.contains(word + 's');
    });
}

bool hasCollisionWord(const QStringList& words) {
    return hasWordOf(words, {"collision", "collider", "collide", "collidable", "colliding", "solid",
                             "obstacle", "blocker", "blocked", "blocking", "impassable",
                             "unwalkable", "nowalk", "collisionlayer", "collisionmap"}) ||
           // In other languages, and as it is often misspelt.
           hasWordOf(words,
                     {"kollision", "kollisionen", "colisión", "colision", "colisiones", "colisão",
                      "colisao", "collisione", "collisioni", "collison", "colission"});
}

bool hasNegation(const QStringList& words) {
    return hasWordOf(words, {"no", "non", "not", "un", "never", "without", "off", "disabled",
                             "free", "less", "false", "fake", "semi", "ignore"});
}

bool hasOpenWord(const QStringList& words) {
    return hasWordOf(words, {"walkable", "passable"});
}

bool hasDecorationWord(const QStringList& words) {
    return hasWordOf(words, {"deco",     "decor",    "decoration", "decorative", "decal",
                             "detail",   "shadow",   "background", "bg",         "back",
                             "backdrop", "torch",    "lamp",       "light",      "color",
                             "colour",   "painting", "poster",     "illusory",   "overlay"}) &&
           !hasWordOf(words, {"collision", "collider"});
}

} // namespace

bool deniesWalls(std::string_view name) {
    const QStringList words = wordsOfName(name);
    return hasNegation(words)
               ? hasCollisionWord(words) || hasWordOf(words, {"wall"})
               : hasOpenWord(words) || hasWordOf(words, {"nonsolid", "nocollision", "nocollide"});
}

bool namesCollision(std::string_view name) {
    const QStringList words = wordsOfName(name);
    return !deniesWalls(name) && !hasDecorationWord(words) &&
           (hasCollisionWord(words) ||
            (hasNegation(words) && (hasOpenWord(words) || hasWordOf(words, {"walk", "walking"}))));
}

bool namesWalls(std::string_view name) {
    const QStringList words = wordsOfName(name);
    return namesCollision(name) ||
           (hasWordOf(words, {"wall"}) && !deniesWalls(name) && !hasDecorationWord(words));
}

bool suggestsWalls(std::string_view name) {
    const QStringList words = wordsOfName(name);
    return namesWalls(name) ||
           (hasWordOf(words, {"block", "barrier", "boundary", "boundaries", "bounds", "border",
                              "fence", "hitbox", "hitboxes", "physics", "nogo"}) &&
            !hasNegation(words) && !hasDecorationWord(words));
}

bool namesOpenArea(std::string_view name) {
    // The last word that says either decides, but not one that only tells where the thing is.
    bool isOpen = false;
    bool isSaid = false;
    for (const QString& text : wordsOfName(name)) {
        const QStringList word = {text};
        if (isSaid && hasWordOf(word, {"near", "by", "at", "of", "to", "for", "in", "on", "behind",
                                       "beside", "around", "above", "below", "under", "over"})) {
            break;
        }
        if (hasWordOf(word, {"trigger", "sensor"})) {
            return true;
        }
        if (hasWordOf(word, {"ladder", "spawn", "exit", "portal", "warp", "checkpoint"})) {
            isOpen = isSaid = true;
        } else if (hasWordOf(word, {"wall", "barrier", "blocker", "obstacle"})) {
            isOpen = false;
            isSaid = true;
        }
    }
    return isOpen;
}

} // namespace playbench::editor
