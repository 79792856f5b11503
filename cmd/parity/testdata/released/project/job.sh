# job.sh ANSWERS INPUT OUTPUT copies stored tables, and the input's files as one more.
cp "answers/$1"/* "$3"
cp -R "$2/sales" "$3/sales"
