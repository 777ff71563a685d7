#include "editor/balance/report/report.h"

#include "editor/balance/report/run_charts.h"
#include "editor/balance/results_file.h"
#include "editor/exchange/sheets/grid.h"
#include "editor/project/cells/cell_text.h"
#include "runtime/base/files.h"
#include "runtime/base/hash.h"
#include "runtime/base/wording.h"

#include <QString>

#include <set>
#include <sstream>

namespace playbench::editor {

namespace {

constexpr double pageChartWidth = 460;

std::string escaped(const std::string& text) {
    return QString::fromStdString(text).toHtmlEscaped().toStdString();
}

std::string attribute(const char* name, double value) {
    return std::string(" ") + name + "=\"" + formatNumber(std::round(value * 10) / 10) + "\"";
}

std::string svgOf(const Mark& mark) {
    const QPointF first = mark.points.front();
    const std::string color = colorOf(mark.hue, false);
    const auto element = [&](const std::string& name, const std::string& attributes,
                             bool isFilled) {
        return "<" + name + attributes + (isFilled ? " fill=\"" : R"( fill="none" stroke=")") +
               color + "\">" + escaped(mark.text) +
               (mark.tip.empty() ? "" : "<title>" + escaped(mark.tip) + "</title>") + "</" + name +
               ">\n";
    };
    const std::string place = attribute("x", first.x()) + attribute("y", first.y());
    switch (mark.kind) {
    case Mark::Kind::Box:
        return element("rect",
                       place + attribute("width", mark.points.back().x() - first.x()) +
                           attribute("height", mark.points.back().y() - first.y()),
                       true);
    case Mark::Kind::Line: {
        std::string points;
        for (const QPointF point : mark.points) {
            points += QString::asprintf("%.1f,%.1f ", point.x(), point.y()).toStdString();
        }
        return element("polyline", " points=\"" + points + "\"", false);
    }
    case Mark::Kind::Dot:
    case Mark::Kind::Ring:
        return element("circle",
                       attribute("cx", first.x()) + attribute("cy", first.y()) +
                           attribute("r", mark.kind == Mark::Kind::Dot ? 2.5 : 5),
                       mark.kind == Mark::Kind::Dot);
    default:
        const char* anchor = mark.kind == Mark::Kind::TextFrom
                                 ? "start"
                                 : (mark.kind == Mark::Kind::TextUpTo ? "end" : "middle");
        return element("text",
                       attribute("x", first.x()) + attribute("y", first.y() + 4) +
                           " text-anchor=\"" + anchor + "\"",
                       true);
    }
}

std::string sectionOf(const std::string& heading, const std::vector<Chart>& charts) {
    std::string html = "<h2>" + escaped(heading) + "</h2>\n<section>\n";
    for (const Chart& chart : charts) {
        html += R"(<svg role="img" aria-label=")" + escaped(chart.title) + "\"" +
                attribute("width", chart.width) + attribute("height", chart.height) + ">\n";
        for (const Mark& mark : chart.marks) {
            html += mark.points.empty() ? "" : svgOf(mark);
        }
        html += "</svg>\n";
    }
    return html + "</section>\n";
}

std::string pageOf(const std::vector<Results>& all) {
    const std::string title = escaped(all.front().project) + ": balance report";
    std::string html =
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>" + title +
        "</title>\n"
        "<style>body{font:15px "
        "Inter,Arial,sans-serif;margin:32px;color:#1c2129;background:#fff}section{columns:460px;"
        "column-gap:40px}"
        "svg{display:block;break-inside:avoid;padding-bottom:28px;font-size:12px;overflow:visible}<"
        "/style>\n<h1>" +
        title + "</h1>\n<p>Content " + escaped(all.front().contentHash) + ", simulation " +
        std::to_string(all.front().simulationVersion) +
        ". Bots compare versions of a game. They do not predict how people will do.</p>\n<ul>\n";
    std::set<std::string> characters;
    for (const Results& results : all) {
        html += "<li>" + escaped(labelOf(results.batch)) + ": " +
                countOf(results.runs.size(), "run") + " from seed " +
                std::to_string(results.batch.setup.seed) + "</li>\n";
        for (const bots::RunResult& run : results.runs) {
            characters.insert(run.character);
        }
    }
    html += "</ul>\n" + sectionOf("All runs", chartsOf(all, {}, pageChartWidth));
    for (const std::string& character : characters) {
        html += characters.size() > 1
                    ? sectionOf("As " + character, chartsOf(all, character, pageChartWidth))
                    : "";
    }
    return html + "</html>\n";
}

std::string textCell(const std::string& text) {
    return text.empty() ? text : cellText(nullptr, text);
}

std::string sheetOf(const std::vector<Results>& all) {
    const std::span figures = std::span(metrics()).subspan(1);
    Grid grid = {{"bot", "seed", "character", "outcome", "killer"}};
    for (const Metric& metric : figures) {
        grid.front().emplace_back(metric.name);
    }
    grid.front().insert(grid.front().end(), {"ticks", "picked", "state_hash"});
    for (const Results& results : all) {
        for (const bots::RunResult& run : results.runs) {
            std::vector<std::string> row = {labelOf(results.batch), std::to_string(run.seed),
                                            textCell(run.character), nameOf(run.outcome),
                                            textCell(run.killer)};
            for (const Metric& metric : figures) {
                row.push_back(formatNumber(std::round(metric.of(run) * 1000) / 1000));
            }
            std::string picked;
            for (const auto& [record, times] : run.picked) {
                picked += (picked.empty() ? "" : " ") + record + "=" + std::to_string(times);
            }
            row.insert(row.end(),
                       {std::to_string(run.ticks), textCell(picked), hashText(run.stateHash)});
            grid.push_back(std::move(row));
        }
    }
    // Without the mark, spreadsheets take it for their local encoding.
    return "\xEF\xBB\xBF" + gridText(grid, ',');
}

} // namespace

Status writeReport(const std::filesystem::path& file, const std::vector<Results>& all) {
    const std::string extension = lowerCase(file.extension().string());
    if (extension == ".html" || extension == ".htm") {
        return writeFileAtomically(file, pageOf(all));
    }
    if (extension == ".csv") {
        return writeFileAtomically(file, sheetOf(all));
    }
    if (extension == ".json") {
        std::ostringstream text;
        writeResults(text, all);
        return writeFileAtomically(file, text.view());
    }
    return Error{"A report's name must end in .html, .csv or .json, and " +
                     inQuotes(file.string()) + " does not.",
                 Fault::Usage};
}

} // namespace playbench::editor
