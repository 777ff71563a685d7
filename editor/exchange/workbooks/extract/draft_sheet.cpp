#include "editor/exchange/workbooks/extract/draft_sheet.h"

#include "editor/project/cells/cell_text.h"

#include <QStringList>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {

bool fitsInXml(const std::string& text) {
    const auto isControl = [](unsigned char byte) {
        return byte < ' ' && byte != '\t' && byte != '\n';
    };
    // U+FFFE and U+FFFF
    return std::ranges::none_of(text, isControl) &&
           text.find("\xEF\xBF\xBE") == std::string::npos &&
           text.find("\xEF\xBF\xBF") == std::string::npos;
}

bool needsTextFormat(const std::string& text) {
    return cellText(nullptr, text) != text;
}

std::pair<int, int> noteSize(const std::string& note) {
    constexpr int width = 320;
    constexpr int charactersInALine = 42;
    constexpr int lineHeight = 17;
    int lines = 1;
    for (const QString& paragraph : QString::fromStdString(note).split('\n')) {
        lines += static_cast<int>(paragraph.size()) / charactersInALine + 1;
    }
    return {width, std::min(lines, 40) * lineHeight};
}

} // namespace playbench::editor
