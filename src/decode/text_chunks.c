/* Delimited text as a wave: it is cut into chunks at line ends. A cut may fall inside a quoted
 * cell. The chunk before then stops short, and the next one is read again from where it stopped. */
#include "decode/pipeline.h"

#include "csv/simd_scanner.h"

enum { MIN_CHUNK_BYTES = 48 << 10, QUOTE_SEARCH_BYTES = 8 << 10 };

typedef struct {
    const BatchPlan *plan;
    Span text;
} TextWave;

static void decode_text(void *context, size_t index, ParseTask *task) {
    (void)index;
    const TextWave *wave = context;
    Decoder *decoder = &task->decoder;
    scanner_start(&task->scanner, (Span){wave->text.text + task->start, task->end - task->start},
                  wave->plan->separator, false, 1);
    size_t irregular_until = 0;
    for (bool has_more = decoder_begin_batch(decoder, wave->plan); has_more;) {
        RowBlock block;
        ScanResult result = scan_row_block(&task->scanner, &irregular_until, &block);
        if (result != SCAN_ROW && result != SCAN_END)
            set_scan_error(&task->scanner, result, &decoder->batch.error);
        has_more = result == SCAN_ROW && decoder_add_block(decoder, &block);
    }
    decoder_end_batch(decoder);
}

static bool is_cell_boundary(char character, char separator) {
    return character == separator || character == '\n' || character == '\r';
}

/* A guess at the first row after `offset`: a quote that can only close a cell shows that the line
 * before it started inside that cell. A wrong guess costs time and nothing else. */
static size_t guess_row_start(Span text, size_t offset, char separator) {
    size_t start = find_next_line(text, offset);
    size_t end =
        text.length - start > QUOTE_SEARCH_BYTES ? start + QUOTE_SEARCH_BYTES : text.length;
    for (size_t index = start; index + 1 < end; index++) {
        const char *quote = memchr(text.text + index, '"', end - 1 - index);
        if (!quote ||
            (is_cell_boundary(quote[-1], separator) && !is_cell_boundary(quote[1], separator)))
            break;
        index = (size_t)(quote - text.text) + (quote[1] == '"');
        if (is_cell_boundary(quote[1], separator))
            start = find_next_line(text, index);
    }
    return start;
}

static size_t cut_chunks(Wave *wave, Span text, char separator) {
    size_t length = text.length / WAVE_TASK_COUNT;
    length = length > MIN_CHUNK_BYTES ? length : MIN_CHUNK_BYTES;
    size_t count = 0;
    for (size_t start = 0; start < text.length; count++) {
        wave->tasks[count].start = start;
        wave->tasks[count].end = start = guess_row_start(text, start + length, separator);
    }
    return count;
}

bool pipeline_add_text(Pipeline *pipeline, Span text, uint64_t *line, size_t *consumed) {
    TextWave context = {pipeline->plan, text};
    Wave *wave = pipeline_begin_wave(pipeline);
    size_t count = wave ? cut_chunks(wave, text, pipeline->plan->separator) : 0;
    if (!wave || !pipeline_run_wave(pipeline, count, count > 1, decode_text, &context))
        return false;
    *consumed = 0;
    while (wave->batch_count < count) {
        ParseTask *task = &wave->tasks[wave->batch_count++];
        if (task->start != *consumed) {
            task->start = *consumed;
            decode_text(&context, 0, task);
        }
        task->decoder.batch.line_offset = *line - 1;
        if (task->decoder.batch.error.status)
            return pipeline_flush(pipeline);
        *line += task->scanner.line - 1;
        *consumed += task->scanner.offset;
    }
    return true;
}
