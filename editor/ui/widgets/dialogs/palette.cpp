#include "editor/ui/widgets/dialogs/palette.h"

#include "editor/project/cells/columns.h"
#include "editor/ui/base/look/detail_delegate.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"

#include <QAction>
#include <QCoreApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QVBoxLayout>

namespace playbench::editor::ui {
namespace {

bool holdsInOrder(const QString& text, const QString& letters) {
    qsizetype place = -1;
    return std::ranges::all_of(letters, [&](QChar letter) {
        return (place = text.indexOf(letter, place + 1, Qt::CaseInsensitive)) >= 0;
    });
}

/// Lower is better; empty if it does not match.
std::optional<int> rankOf(const QString& name, const QString& detail, const QStringList& words) {
    const auto has = [](const QString& text, const QString& word) {
        return text.contains(word, Qt::CaseInsensitive);
    };
    int rank = 0;
    for (const QString& word : words) {
        if (name.startsWith(word, Qt::CaseInsensitive)) {
            rank += name.size() == word.size() ? 0 : 1;
        } else if (has(name, word) || has(detail, word)) {
            rank += has(name, word) ? 2 : 3;
        } else if (holdsInOrder(name, word)) {
            rank += 10;
        } else {
            return std::nullopt;
        }
    }
    return rank;
}

} // namespace

Palette::Palette(QWidget* window, Document& document, const QList<QAction*>& menus,
                 const QString& start)
    : QDialog(window, Qt::Popup), document_(document), line_(new QLineEdit(start)),
      list_(new QListWidget) {
    setObjectName("palette");
    setAttribute(Qt::WA_DeleteOnClose);
    line_->setPlaceholderText("Go to a record, type or field. Type > for commands.");
    list_->setItemDelegate(new DetailDelegate(list_, DetailDelegate::Beside));
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setIconSize({15, 15});
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 8);
    layout->addWidget(line_);
    layout->addWidget(list_);
    constexpr QSize size(640, 420);
    setGeometry({window->mapToGlobal(QPoint((window->width() - size.width()) / 2, 70)), size});
    addCommands(menus, {});
    addPlaces();
    connect(line_, &QLineEdit::textChanged, this, &Palette::showMatches);
    connect(line_, &QLineEdit::returnPressed, this, &Palette::choose);
    connect(list_, &QListWidget::clicked, this, &Palette::choose);
    connect(&document, &Document::replaced, this, &QWidget::close);
    showMatches();
    line_->setFocus();
    line_->deselect();
}

void Palette::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp ||
        key == Qt::Key_PageDown) {
        const int step = (key == Qt::Key_Up || key == Qt::Key_Down ? 1 : 10) *
                         (key == Qt::Key_Up || key == Qt::Key_PageUp ? -1 : 1);
        list_->setCurrentRow(
            std::clamp(list_->currentRow() + step, 0, std::max(0, list_->count() - 1)));
    } else {
        QDialog::keyPressEvent(event);
    }
}

void Palette::addCommands(const QList<QAction*>& actions, const QString& path) {
    for (QAction* action : actions) {
        // "&&" is an ampersand, and a single one marks the menu's key.
        const QString text =
            action->text().section('\t', 0, 0).replace(QRegularExpression("&(.)"), "\\1");
        const QString keys =
            action->text().section('\t', 1) + action->shortcut().toString(QKeySequence::NativeText);
        if (const auto* menu = action->menu<QMenu*>()) {
            addCommands(menu->actions(), path.isEmpty() ? text : path + " › " + text);
        } else if (action->isEnabled() && !action->isSeparator()) {
            commands_.push_back({text, keys.isEmpty() ? path : path + "    " + keys, {}, action});
        }
    }
}

void Palette::addPlaces() {
    const Project& project = document_.project();
    for (const auto& [type, node] : document_.isOpen() ? std::span(project.catalog().types())
                                                       : std::span<const schema::Property>()) {
        places_.push_back(
            {qt(node->title), "Type", {{type, type == RecordKey::project().type ? type : ""}}});
    }
    for (const RecordPtr& record : project.allRecords()) {
        const std::string name = document_.nameOf(record->key);
        places_.push_back(
            {qt(record->key.id),
             qt(name.empty() ? record->key.name() : name + "  ·  " + record->key.name()),
             {record->key}});
    }
    const Location row = {document_.selection().key,
                          rowPointerOf(document_, document_.selection())};
    if (const schema::Node* node = document_.nodeAt(row)) {
        const ColumnChoices all = {[](const std::string& /*pointer*/) { return true; },
                                   [&] { return std::vector{document_.resolved(row)}; }};
        for (const Column& column : columnsOf(*node, all)) {
            if (const Location field = {row.key, row.pointer + column.pointer};
                document_.nodeAt(field) != nullptr) {
                places_.push_back({qt(column.title), "Field of " + qt(row.key.id), field});
            }
        }
    }
}

void Palette::showMatches() {
    constexpr std::size_t mostShown = 100;
    const bool wantsCommand = line_->text().startsWith('>');
    const QStringList words =
        line_->text().mid(wantsCommand ? 1 : 0).split(' ', Qt::SkipEmptyParts);
    std::vector<std::pair<int, const Entry*>> matches;
    for (const Entry& entry : wantsCommand ? commands_ : places_) {
        if (const auto rank = rankOf(entry.name, entry.detail, words)) {
            matches.emplace_back(*rank, &entry);
        }
    }
    const auto last =
        matches.begin() + static_cast<std::ptrdiff_t>(std::min(matches.size(), mostShown));
    std::ranges::partial_sort(matches, last);
    list_->clear();
    shown_.clear();
    for (const auto& [rank, entry] : std::ranges::subrange(matches.begin(), last)) {
        const QIcon picture = entry->command != nullptr ? entry->command->icon()
                              : entry->place.pointer.empty()
                                  ? iconOfType(document_.project().schemaOf(entry->place.key.type))
                                  : icon("input-cursor-text", &Theme::muted);
        auto* item = new QListWidgetItem(picture.isNull() ? icon("dot", &Theme::muted) : picture,
                                         entry->name, list_);
        item->setData(DetailDelegate::detailRole, entry->detail);
        shown_.push_back(entry);
    }
    if (shown_.empty()) {
        auto* none = new QListWidgetItem(
            wantsCommand ? "Nothing of that name can be done now."
                         : "Nothing has that name. Ctrl+Shift+F searches values too.",
            list_);
        none->setFlags(Qt::NoItemFlags);
    }
    list_->setCurrentRow(0);
}

void Palette::choose() {
    if (shown_.empty() || list_->currentRow() < 0) {
        return;
    }
    const Entry entry = *shown_[list_->currentRow()];
    Document& document = document_;
    close();
    // Once the keyboard is back with whatever had it.
    QMetaObject::invokeMethod(
        &document,
        [&document, entry] {
            if (entry.command != nullptr) {
                entry.command->trigger();
            } else {
                entry.place.pointer.empty() ? document.select(entry.place)
                                            : document.reveal(entry.place);
            }
        },
        Qt::QueuedConnection);
}

} // namespace playbench::editor::ui
