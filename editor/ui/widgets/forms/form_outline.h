#pragma once

#include "editor/ui/base/document/document.h"

namespace playbench::editor::ui {

/// One line of a form, before it has widgets. While the lines stay equal, the widgets stay too.
struct FormLine {
    enum class Place : std::uint8_t {
        Field,
        ListEntry,
        MapEntry,
        /// Stands for the entries of a long list or map that are not shown.
        More,
    };

    std::string pointer;
    /// Null for a field that the schema lacks.
    const schema::Node* node = nullptr;
    Place place = Place::Field;
    int depth = 0;
    /// Whether it heads other lines, and whether they are shown.
    bool isGroup = false;
    bool isOpen = false;

    friend bool operator==(const FormLine&, const FormLine&) = default;
};

/// What a person has opened, closed or asked to see more of, by pointer.
struct Folds {
    std::map<std::string, bool> open;
    std::map<std::string, std::size_t> firstShown;
};

/// A list or map shows this many entries at a time.
constexpr std::size_t entriesPerPage = 50;

std::vector<FormLine> outlineOf(const Document& document, const Location& root, const Folds& folds);

/// Opens and turns whatever hides the field.
void unfold(const Document& document, const Location& field, Folds& folds);

} // namespace playbench::editor::ui
