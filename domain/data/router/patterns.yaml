# Ways of describing a product without naming it: kinds of word from kinds.yaml, and a "<template> <weight>".
# "a": that kind is present. "a b": both are. "a b within 4": b follows a that closely in one sentence.
# "no-a" is a word of kind a that the brief rules out.
another software within 2: api 4
software call within 5: api 7
software hub: api 3
hub call: api 4
wire call: api 5
wire software: api 3
wire hub: api 4
give reply within 14: api 3
no-screen software: api 9
no-screen wire: api 9
no-screen call: api 9
screen done within 3: api 12
shell done within 3: api 10
builder screen within 4: api 12
builder shell within 2: api 7
done behind: api 8
another hub: api 3
software serve within 4: api 7
serve software within 5: api 6
software reply: api 3
builder behind: api 8
wire: api 2
hub: api 2
cadence gather: data 6
cadence merge: data 6
cadence source: data 5
cadence tally: data 3
merge table: data 6
gather table: data 4
source table: data 4
unlike table: data 3
table tally: data 3
gather whole: data 5
merge whole: data 4
source whole: data 5
source gather: data 4
source merge: data 5
cadence table: data 3
whole: data 3
merge: data 2
gather: data 1
source: data 2
example marked: ml 6
marked judge: ml 6
marked novel: ml 5
example judge: ml 4
past judge: ml 6
past novel: ml 5
judge novel: ml 3
learn example: ml 7
learn past: ml 7
learn judge: ml 7
learn quality: ml 8
judge quality: ml 6
past quality: ml 5
bulk example within 4: ml 5
example bulk within 5: ml 4
bulk marked: ml 5
bulk judge: ml 6
bulk learn: ml 7
learn novel: ml 4
marked: ml 3
judge: ml 2
learn: ml 2
bulk: ml 1
actor act within 3: fullstack 6
gesture widget: fullstack 7
actor gesture within 4: fullstack 3
gesture react: fullstack 6
widget react: fullstack 5
actor react: fullstack 3
gesture: fullstack 2
widget: fullstack 2
react: fullstack 2
file chore: lightweight 6
run chore: lightweight 5
run file: lightweight 3
file: lightweight 2
chore: lightweight 2
run: lightweight 2
