#include "editor/ui/features/editors/dialogue/dialogue_model.h"

#include "editor/story/links.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/features/editors/dialogue/script_highlighter.h"
#include "editor/ui/shell/feature_host.h"

namespace playbench::editor::ui {

namespace {

using dialogue::Manuscript;

constexpr std::array fieldKeys = {"speaker", "text", "condition", "action", "next"};

std::set<std::string> flagsIn(const content::ContentPtr& all) {
    std::set<std::string> flags;
    if (all) {
        story::forEachScript(*all, [&](const story::Script& script) {
            for (const script::Action& action : script.action) {
                flags.insert(action.verb == script::Verb::SetFlag ? action.target.id : "");
            }
            for (const script::Mention& mention : script.condition.expression.mentions) {
                flags.insert(mention.type.empty() ? mention.id : "");
            }
        });
    }
    flags.erase("");
    return flags;
}

} // namespace

DialogueModel::DialogueModel(Document& document) : EditorModel(document) {
    // After the inspector, which takes the keyboard for every other type.
    connect(
        &document, &Document::revealed, this,
        [this] {
            if (const Location& place = this->document().selection();
                isActive() && !place.key.id.empty() &&
                (place.pointer.empty() || Row::at(place.pointer))) {
                refreshNow();
                Q_EMIT keyboardWanted();
            }
        },
        Qt::QueuedConnection);
    connect(
        this, &EditorModel::keyboardWanted, this, [this] { goTo(current_); }, Qt::QueuedConnection);
}

QString DialogueModel::refresh(const content::ContentPtr& /*all*/) {
    const Location& selection = document().selection();
    const auto all = document().project().records("dialogues");
    const RecordKey former = key_;
    key_ = selection.key.type == "dialogues" && !selection.key.id.empty() ? selection.key : key_;
    key_ = document().project().find(key_) || all.empty() ? key_ : all.front()->key;
    if (!dialogue::Flow::canRead(document().resolved({key_, "/lines"}))) {
        order_.clear();
        rows_->set({});
        return all.empty() ? "There is no dialogue yet. Press Ctrl+N to start one."
                           : "This dialogue has no list of lines. See its problems.";
    }
    const dialogue::Flow lines = flow();
    order_ = lines.rows();
    const auto selected = selection.key == key_ ? Row::at(selection.pointer) : std::nullopt;
    current_ = selected
                   ? static_cast<int>(std::ranges::lower_bound(order_, *selected) - order_.begin())
                   : (key_ == former ? current_ : 0);
    current_ = std::max(0, std::min(current_, static_cast<int>(order_.size()) - 1));
    rows_->set(scriptRowsOf(document(), key_, lines));
    const RowModel::Rows outline = outlineRowsOf(lines);
    const auto nearest = std::ranges::max_element(outline, {}, [&](const QVariantList& entry) {
        const int row = entry.front().toInt();
        return row <= current_ && !entry.back().toBool() ? row : -1;
    });
    entry_ = static_cast<int>(nearest - outline.begin());
    outline_->set(outline);
    return {};
}

dialogue::Flow DialogueModel::flow() const {
    return dialogue::Flow(*document().resolved({key_, "/lines"}));
}

dialogue::Row DialogueModel::row() const {
    return order_.empty() ? Row() : order_[current_];
}

QString DialogueModel::textIn(Field field) const {
    return qt(textOf(flow()[row()], fieldKeys.at(field)));
}

bool DialogueModel::edit(const std::string& label, const Change& change) {
    auto script = Manuscript::open(document().project(), key_);
    const Row former = row();
    const Row next = script ? change(*script) : Row();
    if (!apply(script ? Edit(script->finish(label, former)) : script.error())) {
        return false;
    }
    document().select({key_, next.pointer()});
    if (!script->notice().empty()) {
        Q_EMIT document().notified(qt(script->notice()));
    }
    // At once, because the next key may be on its way to a row that is new.
    refreshNow();
    return true;
}

void DialogueModel::restructure(const std::string& label, const Change& change, int cursor) {
    endDrag();
    showCompletions({}, false);
    if (edit(label, change) && !order_.empty()) {
        Q_EMIT cursorMoved(current_, Speech, cursor);
    }
    beginDrag();
}

void DialogueModel::enter(int row, int field) {
    if (!isActive() || row < 0 || row >= std::ssize(order_)) {
        return;
    }
    isJumpTyped_ = false;
    current_ = row;
    field_ = static_cast<Field>(field);
    beginDrag();
    document().select({key_, order_[row].pointer()});
    if (field_ == Jump || (field_ != Speech && textIn(field_).isEmpty())) {
        suggest({});
    }
}

void DialogueModel::leave() {
    showCompletions({}, false);
    endDrag();
}

void DialogueModel::type(QQuickTextDocument* field, int cursor) {
    // The plain text would lose unbreakable spaces.
    const QString text = field->textDocument()
                             ->toRawText()
                             .replace(QChar::ParagraphSeparator, '\n')
                             .replace(QChar::LineSeparator, '\n');
    if (order_.empty() || (field_ != Jump && text == textIn(field_))) {
        return;
    }
    if (field_ == Speech) {
        return typeSpeech(text, cursor);
    }
    if (field_ != Jump || text.isEmpty()) {
        edit("type in " + key_.id, [&](Manuscript& script) {
            script.set(row(), fieldKeys.at(field_), text.toStdString());
            return row();
        });
    }
    isJumpTyped_ = field_ == Jump && !text.isEmpty();
    suggest(field_ == Jump ? text : text.left(cursor));
}

void DialogueModel::typeSpeech(const QString& text, int cursor) {
    const QString before = text.left(cursor);
    const bool mayName =
        !row().isChoice() && textIn(Speaker).isEmpty() && text.size() > textIn(Speech).size();
    const auto named =
        mayName && !before.endsWith(':') ? dialogue::speechIn(before.toStdString()) : std::nullopt;
    if (named && named->text.empty() && isLikelyASpeaker(document(), key_, qt(named->speaker))) {
        return restructure(
            "name the speaker",
            [&](Manuscript& script) {
                script.set(row(), "speaker", named->speaker);
                script.set(row(), "text", text.mid(cursor).toStdString());
                return row();
            },
            0);
    }
    edit("type in " + key_.id, [&](Manuscript& script) {
        script.set(row(), "text", text.toStdString());
        return row();
    });
    if (text == "> " && !row().isChoice() && row().line > 0 &&
        flow().choiceCount(row().line) == 0) {
        return restructure("make a choice", [&](Manuscript& script) {
            script.set(row(), "text", "");
            return script.nest(row());
        });
    }
    mayName&& cursor == text.size() && cursor > 1 ? suggest(text) : showCompletions({}, false);
}

void DialogueModel::suggest(const QString& before) {
    wordStart_ = 0;
    wordEnd_ = before.size();
    std::vector<dialogue::Completion> list;
    if (field_ == Jump) {
        jumpTargets_.clear();
        for (JumpChoice& choice : completeJump(flow(), before)) {
            list.push_back(std::move(choice.completion));
            jumpTargets_.push_back(choice.target);
        }
    } else if (field_ <= Speech) {
        list = completeSpeaker(document(), key_, before);
    } else {
        auto found = dialogue::completeScript(
            document().analysis().resolved(), before, field_ == Action,
            before.contains("flag:") ? flagsIn(document().lastGoodContent())
                                     : std::set<std::string>());
        wordStart_ = found.start;
        list = std::move(found.list);
    }
    showCompletions(std::move(list), wordStart_ < wordEnd_ || before.endsWith(':'));
}

void DialogueModel::showCompletions(std::vector<dialogue::Completion> list, bool isFirstChosen) {
    offered_ = std::move(list);
    RowModel::Rows rows;
    for (const dialogue::Completion& one : offered_) {
        rows.push_back({one.text, field_ == Speech ? "Tab makes this the speaker" : one.help});
    }
    completions_->set(rows);
    completion_ = isFirstChosen && !offered_.empty() ? 0 : -1;
    Q_EMIT completed();
}

void DialogueModel::complete(int index) {
    const QString word = offered_.at(index).text;
    if (field_ == Jump) {
        const int target = jumpTargets_.at(index);
        return restructure("set a jump", [&](Manuscript& script) {
            if (target == newLine) {
                return script.branch(row());
            }
            script.jump(row(), target == runsOn ? std::nullopt : std::optional(target));
            return row();
        });
    }
    if (field_ <= Speech) {
        return restructure("name the speaker", [&](Manuscript& script) {
            script.set(row(), "text", field_ == Speech ? "" : textIn(Speech).toStdString());
            script.set(row(), "speaker", word.toStdString());
            return row();
        });
    }
    const QString text = textIn(field_).replace(wordStart_, wordEnd_ - wordStart_, word);
    const qsizetype cursor = wordStart_ + word.size();
    edit("type in " + key_.id, [&](Manuscript& script) {
        script.set(row(), fieldKeys.at(field_), text.toStdString());
        return row();
    });
    Q_EMIT cursorMoved(current_, field_, static_cast<int>(cursor));
    word.endsWith(':') ? suggest(text.left(cursor)) : showCompletions({}, false);
}

void DialogueModel::highlight(QQuickTextDocument* field) const {
    auto* highlighter = field->textDocument()->findChild<ScriptHighlighter*>();
    (highlighter != nullptr ? highlighter : new ScriptHighlighter(field->textDocument()))
        ->rehighlight();
}

void DialogueModel::goTo(int row) {
    if (row >= 0 && row < std::ssize(order_)) {
        Q_EMIT cursorMoved(row, Speech, -1);
    }
}

void DialogueModel::addLine() {
    restructure("add a line", [&](Manuscript& script) {
        return script.insert({order_.empty() ? 0 : row().line + 1});
    });
}

void DialogueModel::addChoice() {
    if (!order_.empty()) {
        const Row place = {row().line,
                           row().isChoice() ? row().choice + 1 : flow().choiceCount(row().line)};
        restructure("add a choice", [&](Manuscript& script) { return script.insert(place); });
    }
}

void DialogueModel::moveRow(int step) {
    if (!order_.empty()) {
        restructure("move a line", [&](Manuscript& script) { return script.move(row(), step); });
    }
}

void DialogueModel::removeRow() {
    if (!order_.empty()) {
        restructure(row().isChoice() ? "delete a choice" : "delete a line",
                    [&](Manuscript& script) { return script.remove(row()); });
    }
}

void DialogueModel::followJump() {
    if (const int line = order_.empty() ? dialogue::theEnd : flow().after(row()); line >= 0) {
        goTo(static_cast<int>(std::ranges::lower_bound(order_, Row{line}) - order_.begin()));
    }
}

void DialogueModel::preview() {
    document().select({key_, row().pointer()});
    Q_EMIT document().previewRequested();
}

extern void addDialogueEditor(FeatureHost& host) {
    host.addEditor({.title = "Script",
                    .types = {"dialogues"},
                    .qmlFile = "features/editors/dialogue/DialogueEditor.qml",
                    .makeModel = newModel<DialogueModel>});
}

} // namespace playbench::editor::ui
