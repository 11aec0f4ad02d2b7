/* Turns one pass over half of the board into programs: lists of additions between a tile's slots.

   Positions count outwards, from 0 in the middle column. A word is a number in base 3 with
   position 0 first, and its digits are the flows plus 1. A word with MET, or X, is the number made
   by its other digits. A tile holds the words of one sum, so each has a program of its own. */

enum { LONGEST_WORD = 11, MOST_WORDS = 177147 /* 3 to that power */, SUMS = 2 * LONGEST_WORD + 5 };
enum { CACHED_DIGITS = 7 }; /* the words of one sum and this length fit the first-level cache */
enum { MINUS, NONE, PLUS, MET }; /* the digits, and X */
enum { WALL_CELL, ROAD_CELL, START_CELL, GOAL_CELL };

typedef struct {
    uint16_t *items;
    size_t size, room;
} List;

typedef struct {
    List code;    /* runs: a kind of operation, how many, and their operands */
    size_t run;   /* where the last run begins */
    List unused;  /* slots that may be used again */
    List outputs; /* the slot of each result, in the order of the table */
    int slots;
    int squares_in[4], squares_out[4]; /* for each symbol in the middle column */
} Program;

typedef struct {
    int length;    /* of a word */
    int leftwards; /* whether outwards is to the left */
    int total;     /* the flow across the whole frontier */
    int gained;    /* of that, since the pass began */
    int failed;    /* for lack of memory */
    uint16_t *slot_of[2]; /* for each word without an X, and with one */
    Program programs[SUMS];
} Pass;

/* One cell. It changes its own symbol and its neighbour's, which are at `first` and `first + 1`. */
typedef struct {
    int kind, first, outwards, at_edge;
} Cell;

static int power_of_3[LONGEST_WORD + 1];
static int8_t digit_sum[MOST_WORDS];

static void fill_word_tables(void) {
    for (int n = 0; n <= LONGEST_WORD; n++)
        power_of_3[n] = n ? 3 * power_of_3[n - 1] : 1;
    for (int word = 1; word < MOST_WORDS; word++)
        digit_sum[word] = (int8_t)(digit_sum[word / 3] + word % 3);
}

INLINE int flow_of(int symbol) { return symbol == MET ? 0 : symbol - NONE; }

INLINE int reversed(int symbol) { return PLUS - symbol; }

/* The program that now holds the words of this sum. */
INLINE Program *program_for(Pass *pass, int sum) {
    return pass->programs + SUMS / 2 + sum - pass->gained;
}

INLINE void append(Pass *pass, List *list, int item) {
    if (list->size == list->room) {
        size_t room = list->room + list->room / 4 + 256;
        uint16_t *items = realloc(list->items, room * sizeof *items);
        if (!items) {
            pass->failed = 1;
            return;
        }
        list->items = items;
        list->room = room;
    }
    list->items[list->size++] = (uint16_t)item;
}

INLINE void emit(Pass *pass, Program *program, int kind, int a, int b, int c, int d) {
    List *code = &program->code;
    if (pass->failed)
        return;
    if (!code->size || code->items[program->run] != kind) {
        program->run = code->size;
        append(pass, code, kind);
        append(pass, code, 0);
    }
    int operands[] = {a, b, c, d};
    for (int n = 0; n < OPERANDS[kind]; n++)
        append(pass, code, operands[n]);
    if (!pass->failed)
        code->items[program->run + 1]++;
}

/* Twelve words that differ only at one cell and its neighbour. */
typedef struct {
    uint16_t *slot[4][3]; /* by the two symbols. An X at either is under MET and the other one. */
    int sum;              /* of the other symbols */
    int beyond;           /* the sum of those further out than the pair */
} Family;

INLINE Family family_of(Pass *pass, Cell cell, int others) {
    int digits_beyond = pass->length - cell.first - 2, unit = power_of_3[digits_beyond];
    int before = others / unit, beyond = others % unit;
    Family family;
    family.sum = digit_sum[others] - (pass->length - 2);
    family.beyond = digit_sum[beyond] - digits_beyond;
    for (int next = MINUS; next <= PLUS; next++) {
        family.slot[MET][next] = pass->slot_of[1] + (3 * before + next) * unit + beyond;
        for (int own = MINUS; own <= PLUS; own++) {
            int pair = cell.outwards ? 3 * own + next : 3 * next + own;
            family.slot[own][next] = pass->slot_of[0] + (9 * before + pair) * unit + beyond;
        }
    }
    return family;
}

/* A road where the two flows add up to 0: strands may begin or meet. */
INLINE void compile_turns(Pass *pass, Cell cell, Family f) {
    int own = cell.outwards == pass->leftwards ? MINUS : PLUS; /* so that the left one is + */
    emit(pass, program_for(pass, f.sum), TURN, *f.slot[NONE][NONE], *f.slot[MET][NONE],
         *f.slot[own][reversed(own)], *f.slot[reversed(own)][own]);
}

/* A road with one flow a. The old 0a is the new aX, so the two swap slots and nothing is copied. */
INLINE void compile_sums(Pass *pass, Family f) {
    for (int a = MINUS; a <= PLUS; a += 2) {
        uint16_t met = *f.slot[MET][a], passing = *f.slot[NONE][a];
        emit(pass, program_for(pass, f.sum + flow_of(a)), SUM, met, passing, *f.slot[a][NONE], 0);
        *f.slot[NONE][a] = met;
        *f.slot[MET][a] = passing;
    }
}

INLINE void compile_wall_or_edge(Pass *pass, Cell cell, Family f) {
    for (int next = MINUS; next <= PLUS; next++) {
        Program *program = program_for(pass, f.sum + flow_of(next));
        if (cell.kind == ROAD_CELL) {
            emit(pass, program, DRAIN, *f.slot[NONE][next], *f.slot[MET][next], 0, 0);
            continue;
        }
        emit(pass, program - 1, CLEAR, *f.slot[MINUS][next], 0, 0, 0);
        emit(pass, program + 1, CLEAR, *f.slot[PLUS][next], 0, 0, 0);
        emit(pass, program, CLEAR, *f.slot[MET][next], 0, 0, 0);
    }
}

/* The old pair (own, next) adds to a new pair, times i to some power. */
typedef struct {
    int own, next, to_own, to_next, power;
} Term;

/* The start or the goal. Every word's sum changes, so each result gets a fresh slot. */
static void compile_end(Pass *pass, Cell cell, Family f) {
    int out = cell.kind == START_CELL ? PLUS : MINUS, gain = flow_of(out);
    int own_is_left = cell.outwards != pass->leftwards;
    int count = 0, fresh[4][3];
    Term terms[8];
    for (int next = MINUS; next <= PLUS; next++) {
        terms[count++] = (Term){reversed(out), next, NONE, next, 0}; /* its edge is swept already */
        terms[count++] = (Term){NONE, next, out, next, 0};           /* it goes down */
    }
    if (!cell.at_edge) { /* it goes across, and may meet the flow there */
        terms[count++] = (Term){NONE, NONE, NONE, out, 0};
        int power = (out == PLUS) == own_is_left ? 3 : 0;
        terms[count++] = (Term){NONE, reversed(out), MET, NONE, power};
    }
    for (int own = MINUS; own <= MET; own++)
        for (int next = MINUS; next <= PLUS; next++) {
            Program *program = program_for(pass, f.sum + flow_of(own) + flow_of(next) - gain);
            List *unused = &program->unused;
            int slot = unused->size ? unused->items[--unused->size] : program->slots++;
            int so_far = ZERO_SLOT;
            for (int n = 0; n < count; n++) {
                if (terms[n].to_own != own || terms[n].to_next != next)
                    continue;
                /* The twist of loop_model.py, from the flows on either side of this cell. */
                int outer = f.beyond + (cell.outwards ? flow_of(terms[n].next) : 0);
                int inner = pass->total - outer - flow_of(terms[n].own);
                int left = pass->leftwards ? outer : inner, right = outer + inner - left;
                int power = terms[n].power + (out == PLUS ? -right : left);
                emit(pass, program, MULTIPLY_ADD, slot, so_far,
                     *f.slot[terms[n].own][terms[n].next], power & 3);
                so_far = slot;
            }
            if (so_far == ZERO_SLOT)
                emit(pass, program, MULTIPLY_ADD, slot, ZERO_SLOT, ZERO_SLOT, 0);
            fresh[own][next] = slot;
        }
    for (int own = MINUS; own <= MET; own++)
        for (int next = MINUS; next <= PLUS; next++) {
            Program *program = program_for(pass, f.sum + flow_of(own) + flow_of(next));
            append(pass, &program->unused, *f.slot[own][next]);
            *f.slot[own][next] = (uint16_t)fresh[own][next];
        }
}

/* Cells that all leave `fixed` digits alone, after the first `skipped` others.
   All are done for one value of those digits before the next, which keeps the work in the cache. */
static void compile_cells(Pass *pass, const Cell *cells, int count, int skipped, int fixed) {
    int total = pass->total, gained = pass->gained;
    int tail = power_of_3[pass->length - 2 - skipped - fixed], values = power_of_3[fixed];
    for (int value = 0; value < values; value++) {
        pass->total = total;
        pass->gained = gained;
        for (const Cell *cell = cells; cell < cells + count; cell++) {
            int is_plain = cell->kind == ROAD_CELL && !cell->at_edge;
            for (int round = 0; round <= is_plain; round++) /* a round for each kind of operation */
                for (int head = 0; head < power_of_3[skipped]; head++)
                    for (int rest = 0; rest < tail; rest++) {
                        Family f = family_of(pass, *cell, (head * values + value) * tail + rest);
                        if (is_plain && round)
                            compile_sums(pass, f);
                        else if (is_plain)
                            compile_turns(pass, *cell, f);
                        else if (cell->kind <= ROAD_CELL)
                            compile_wall_or_edge(pass, *cell, f);
                        else
                            compile_end(pass, *cell, f);
                    }
            int gain = (cell->kind == START_CELL) - (cell->kind == GOAL_CELL);
            pass->total += gain;
            pass->gained += gain;
        }
    }
}

/* Give each word its slot, or list the slots as outputs. The order is the table's: by the middle
   symbol, then by the rest of the word, and padded to whole squares. */
static void match_table(Pass *pass, int is_output) {
    int rest_length = pass->length - 1, rests = power_of_3[rest_length];
    for (int middle = MINUS; middle <= MET; middle++) {
        uint16_t *slots = middle == MET ? pass->slot_of[1] : pass->slot_of[0] + middle * rests;
        int words[SUMS] = {0};
        for (int rest = 0; rest < rests; rest++) {
            Program *program = program_for(pass, flow_of(middle) + digit_sum[rest] - rest_length);
            words[program - pass->programs]++;
            if (is_output)
                append(pass, &program->outputs, slots[rest]);
            else
                slots[rest] = (uint16_t)program->slots++;
        }
        for (int n = 0; n < SUMS; n++) {
            Program *program = pass->programs + n;
            int squares = (words[n] + LANES - 1) / LANES;
            (is_output ? program->squares_out : program->squares_in)[middle] = squares;
            for (int padding = words[n]; padding < squares * LANES; padding++)
                if (is_output)
                    append(pass, &program->outputs, ZERO_SLOT);
                else
                    program->slots++;
        }
    }
}

/* `outward` is a row's cells from position 0, and `inward` the next row's. Either may be NULL. */
static void compile_pass(Pass *pass, const char *outward, const char *inward) {
    int length = pass->length, count = 0;
    Cell cells[2 * LONGEST_WORD];
    for (int at = 0; outward && at < length; at++) {
        int at_edge = at == length - 1;
        cells[count++] = (Cell){outward[at], at - at_edge, !at_edge, at_edge};
    }
    for (int at = length - 1; inward && at > 0; at--)
        cells[count++] = (Cell){inward[at], at - 1, 0, 0};
    for (int n = 0; n < SUMS; n++)
        pass->programs[n].slots = FIRST_SLOT;
    match_table(pass, 0);
    int fixed = length > CACHED_DIGITS ? length - CACHED_DIGITS : 0;
    for (int from = 0, to = 0; from < count; from = to) {
        int is_near = cells[from].first < fixed;
        while (to < count && (cells[to].first < fixed) == is_near)
            to++;
        compile_cells(pass, cells + from, to - from, is_near ? fixed - 1 : 0, fixed);
    }
    match_table(pass, 1);
    for (int n = 0; n < SUMS; n++)
        pass->failed |= pass->programs[n].slots > MOST_SLOTS;
}
