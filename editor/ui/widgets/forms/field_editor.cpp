#include "editor/ui/widgets/forms/field_editor.h"

#include "editor/project/dependents/retyping.h"
#include "editor/ui/base/document/selection_edits.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/widgets/forms/asset_picker.h"
#include "editor/ui/widgets/forms/id_picker.h"
#include "editor/ui/widgets/forms/value_text.h"
#include "runtime/script/vocabulary.h"

#include <QAction>
#include <QBasicTimer>
#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPlainTextEdit>

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {
namespace {

using schema::Shape;

constexpr auto gestureProperty = "gesture";

/// Runs `refresh` now and whenever the document changes, for as long as the widget lives.
template <class Refresh>
void follow(Document& document, QWidget* widget, const Refresh& refresh) {
    QObject::connect(&document, &Document::changed, widget, refresh);
    refresh();
}

/// A text widget that is bound to a field.
template <class Widget>
class Typed : public Widget {
public:
    Typed(Document& document, Location field)
        : document_(document), field_(std::move(field)), node_(document.nodeAt(field_)) {
        const schema::Node* parent = document.nodeAt({field_.key, parentPointer(field_.pointer)});
        const Shape around = parent != nullptr ? schema::shapeOf(*parent) : Shape::Other;
        canBeLeftOut_ = node_ != nullptr && (around == Shape::Object || around == Shape::Variant);
    }

    void commit(const QString& text) {
        const auto set = [&](const Project& project) {
            return setOrRemove(project, fieldsLike(document_, field_), valueOf(text));
        };
        document_.apply(retyping_.next(document_.project(), set), gesture_);
    }

    /// In a record that takes long to check, such as a huge level, it waits for a pause.
    void commitTyped(const QString& text) {
        constexpr std::size_t slowBytes = limits::mebibyte;
        const RecordPtr record = document_.project().find(field_.key);
        unsent_ = text;
        record && record->bytes && record->bytes->size() > slowBytes ? pause_.start(400, this)
                                                                     : flush();
    }

    void flush() {
        pause_.stop();
        if (const auto text = std::exchange(unsent_, std::nullopt)) {
            commit(*text);
        }
    }

    void endGesture() {
        flush();
        retyping_.restart();
        gesture_ = newGesture();
        this->setProperty(gestureProperty, static_cast<int>(gesture_));
    }

    /// What to show in place of `typed`. While it means what the record holds, it is left alone.
    QString textInPlaceOf(const QString& typed) const {
        if (unsent_) {
            return typed;
        }
        if (isMixed(document_, field_)) {
            return {};
        }
        const Json* own = document_.authored(field_);
        const std::optional<Json> meant = valueOf(typed);
        if (this->hasFocus() && (own != nullptr ? meant && *meant == *own : !meant)) {
            return typed;
        }
        const Json* value = document_.shown(field_);
        return value != nullptr ? textForEditing(node_, *value) : QString();
    }

protected:
    bool event(QEvent* event) override {
        if (event->type() == QEvent::FocusIn &&
            static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason) {
            endGesture();
        }
        if (event->type() == QEvent::FocusOut ||
            (event->type() == QEvent::Timer &&
             static_cast<QTimerEvent*>(event)->timerId() == pause_.timerId())) {
            flush();
        }
        if (event->type() != QEvent::ShortcutOverride) {
            return Widget::event(event);
        }
        // Undo belongs to the project, not to the one field.
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->key() == Qt::Key_Escape || key->modifiers().testFlag(Qt::ControlModifier)) {
            flush();
        }
        if (key->key() == Qt::Key_Escape) {
            document_.cancel(gesture_);
        }
        return !key->matches(QKeySequence::Undo) && !key->matches(QKeySequence::Redo) &&
               Widget::event(event);
    }

private:
    /// Empty text leaves a field out, so that it has its inherited or default value.
    std::optional<Json> valueOf(const QString& text) const {
        return text.isEmpty() && canBeLeftOut_ ? std::nullopt
                                               : std::optional(valueFromText(node_, text));
    }

    Document& document_;
    Location field_;
    const schema::Node* node_;
    bool canBeLeftOut_ = false;
    Gesture gesture_ = newGesture();
    Retyping retyping_;
    std::optional<QString> unsent_;
    QBasicTimer pause_;
};

using Line = Typed<QLineEdit>;

void addColorButton(Document& document, const Location& field, Line* line) {
    QAction* pick = line->addAction(swatch({}), QLineEdit::LeadingPosition);
    pick->setToolTip("Choose a color (Alt+Down)");
    pick->setShortcut(Qt::ALT | Qt::Key_Down);
    pick->setShortcutContext(Qt::WidgetShortcut);
    QObject::connect(line, &QLineEdit::textChanged, pick,
                     [=](const QString& text) { pick->setIcon(swatch(QColor(text))); });
    QObject::connect(pick, &QAction::triggered, line, [&document, field, line] {
        // The dialog may outlive a table's cell editor.
        auto* dialog = new QColorDialog(QColor(line->text()), line->window());
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        const Gesture gesture = newGesture();
        QObject::connect(dialog, &QColorDialog::currentColorChanged, &document,
                         [&document, field, gesture](const QColor& color) {
                             document.apply(
                                 setInSelection(document, field, color.name().toStdString()),
                                 gesture);
                         });
        QObject::connect(dialog, &QDialog::rejected, &document,
                         [&document, gesture] { document.cancel(gesture); });
        dialog->open();
    });
}

void addReferenceButtons(Document& document, const std::string& type, QLineEdit* line, bool hasRoom,
                         const std::function<void()>& onPicked) {
    attachPicker(line, [&document, type] { return idsOf(document.project(), type); }, onPicked);
    auto* go = new QAction("Go to " + qt(document.project().catalog().singular(type)), line);
    go->setIcon(icon("arrow-right-short", &Theme::muted));
    go->setShortcut(Qt::Key_F12);
    go->setShortcutContext(Qt::WidgetShortcut);
    hasRoom ? line->addAction(go, QLineEdit::TrailingPosition) : line->addAction(go);
    const auto target = [=] { return RecordKey{type, line->text().toStdString()}; };
    QObject::connect(line, &QLineEdit::textChanged, go, [&document, go, target] {
        go->setEnabled(document.project().find(target()) != nullptr);
    });
    go->setEnabled(false);
    QObject::connect(go, &QAction::triggered, &document,
                     [&document, target] { document.select({target()}); });
}

void decorate(Document& document, const Location& field, const schema::Node& node, Line* line) {
    const auto commit = [line] { line->commit(line->text()); };
    line->setReadOnly(node.readOnly);
    if (node.color) {
        addColorButton(document, field, line);
    } else if (!node.asset.empty()) {
        attachAssetPicker(document, line, node.asset, [&document, field](const QString& path) {
            document.apply(setInSelection(document, field, path.toStdString()));
        });
    } else if (!node.ref.empty()) {
        addReferenceButtons(document, node.ref, line, pointerSteps(field.pointer).size() <= 2,
                            commit);
    } else if (node.script == schema::ScriptKind::Event) {
        QStringList events;
        for (const script::Declaration& event : script::triggerEvents()) {
            events += qt(event.name);
        }
        attachPicker(line, [events] { return events; }, commit);
    }
}

const char* roleOf(const Document& document, const Location& field) {
    const auto isAtItsKey = [&](const Diagnostic& one) {
        return one.inKey && one.pointer == field.pointer;
    };
    const auto worst = problemsAt(document, field, true).worst;
    if (worst && std::ranges::none_of(document.diagnosticsOf(field.key), isAtItsKey) &&
        *worst != Severity::Advice) {
        return *worst == Severity::Error ? "error" : "warning";
    }
    return document.authored(field) != nullptr ? "" : "muted";
}

QWidget* makeLine(Document& document, const Location& field) {
    auto* line = new Line(document, field);
    line->setMaxLength(std::numeric_limits<int>::max());
    if (const schema::Node* node = document.nodeAt(field)) {
        decorate(document, field, *node, line);
    }
    const auto refresh = [&document, field, line] {
        if (const QString text = line->textInPlaceOf(line->text()); text != line->text()) {
            line->setText(text);
            line->setCursorPosition(line->hasFocus() ? static_cast<int>(text.size()) : 0);
        }
        line->setPlaceholderText(isMixed(document, field) ? mixedText : "");
        setRole(line, roleOf(document, field));
    };
    QObject::connect(line, &QLineEdit::textEdited, line, &Line::commitTyped);
    QObject::connect(line, &QLineEdit::editingFinished, line, [line, refresh] {
        line->endGesture();
        refresh();
    });
    follow(document, line, refresh);
    return line;
}

QWidget* makeParagraph(Document& document, const Location& field) {
    auto* box = new Typed<QPlainTextEdit>(document, field);
    box->setTabChangesFocus(true);
    box->setFixedHeight(box->fontMetrics().lineSpacing() * 3 + 18);
    QObject::connect(box, &QPlainTextEdit::textChanged, box,
                     [box] { box->commitTyped(box->toPlainText()); });
    follow(document, box, [&document, field, box] {
        box->setPlaceholderText(isMixed(document, field) ? mixedText : "");
        if (const QString text = box->textInPlaceOf(box->toPlainText());
            text != box->toPlainText()) {
            const QSignalBlocker quiet(box);
            box->setPlainText(text);
        }
    });
    return box;
}

QWidget* makeCheckBox(Document& document, const Location& field) {
    auto* box = new QCheckBox;
    QObject::connect(box, &QCheckBox::clicked, box, [&document, field](bool checked) {
        document.apply(setInSelection(document, field, checked));
    });
    follow(document, box, [&document, field, box] {
        const Json* value = document.shown(field);
        const bool differs = isMixed(document, field);
        box->setChecked(!differs && value != nullptr && *value == true);
        box->setText(differs ? mixedText : "");
    });
    return box;
}

/// Lets the wheel scroll the form, and not change a value that happens to pass under the pointer.
class ChoiceBox final : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

QWidget* makeChoice(Document& document, const Location& field, const Json& choices,
                    const std::function<Edit(const Json&)>& choose) {
    auto* box = new ChoiceBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    const schema::Node* around = lastStep(field.pointer) == "kind"
                                     ? document.nodeAt({field.key, parentPointer(field.pointer)})
                                     : nullptr;
    for (const Json& choice : choices) {
        const std::string key = choice.is_string() ? choice.get<std::string>() : "";
        const schema::Node* branch =
            around != nullptr ? schema::findProperty(around->variants, key) : nullptr;
        box->addItem(branch != nullptr    ? qt(schema::titleOf(*branch, key))
                     : choice.is_string() ? readable(key)
                                          : qt(choice.dump()));
    }
    QObject::connect(box, &QComboBox::activated, box, [&document, choices, choose](int index) {
        document.apply(choose(choices[index]));
    });
    follow(document, box, [&document, field, choices, box] {
        const bool differs = isMixed(document, field);
        const Json* value = differs ? nullptr : document.shown(field);
        const auto found = std::ranges::find(choices, value != nullptr ? *value : Json());
        box->setPlaceholderText(value != nullptr ? qt(value->dump()) : differs ? mixedText : " ");
        box->setCurrentIndex(found == choices.end() ? -1
                                                    : static_cast<int>(found - choices.begin()));
    });
    return box;
}

} // namespace

QWidget* makeFieldEditor(Document& document, const Location& field, bool oneLine) {
    const schema::Node* node = document.nodeAt(field);
    const Shape shape = node != nullptr ? schema::shapeOf(*node) : Shape::Other;
    if (shape == Shape::Boolean) {
        return makeCheckBox(document, field);
    }
    if (shape == Shape::Choice) {
        return makeChoice(document, field, *node->choices, [&document, field](const Json& choice) {
            return setInSelection(document, field, choice);
        });
    }
    return shape == Shape::Text && node->multiline && !oneLine ? makeParagraph(document, field)
                                                               : makeLine(document, field);
}

void takeBackTyping(Document& document, const QWidget* editor) {
    document.cancel(static_cast<Gesture>(editor->property(gestureProperty).toInt()));
}

QWidget* makeKindEditor(Document& document, const Location& field) {
    return makeChoice(
        document, {field.key, field.pointer + "/kind"},
        schema::keysOf(document.nodeAt(field)->variants), [&document, field](const Json& kind) {
            return editInSelection(
                document, field, [&](const Project& project, const Location& variant) {
                    return setKind(project, variant.key, variant.pointer, kind.get<std::string>());
                });
        });
}

QWidget* makeKeyEditor(Document& document, const Location& entry) {
    const QString key = qt(lastStep(entry.pointer));
    auto* line = new QLineEdit(key);
    line->setCursorPosition(0);
    // Renaming replaces the row that this editor is in, so it waits for the end of the typing.
    const auto rename = [&document, entry, key, line] {
        const QString typed = line->text().trimmed();
        const auto renameOne = [&](const Project& project, const Location& one) {
            return renameKey(project, one.key, one.pointer, typed.toStdString());
        };
        if (typed != key && document.shown(entry) != nullptr &&
            (typed.isEmpty() || !document.apply(editInSelection(document, entry, renameOne)))) {
            line->setText(key);
        }
    };
    const schema::Node* map = document.nodeAt({entry.key, parentPointer(entry.pointer)});
    if (map != nullptr && map->propertyNames != nullptr &&
        (!map->propertyNames->ref.empty() || map->propertyNames->choices)) {
        attachPicker(line, [&document, map] { return keysFor(document.project(), *map); }, rename);
    }
    QObject::connect(line, &QLineEdit::editingFinished, line, rename, Qt::QueuedConnection);
    return line;
}

} // namespace playbench::editor::ui
